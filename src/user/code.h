/* The user's GLSL of one member, with the names and types around it. It is compiled as a shader of
 * its own and linked into the member's, so its names and macros touch nothing else. Members with
 * equal code share one of these, which the context owns. */
#ifndef VKPI_USER_CODE_H
#define VKPI_USER_CODE_H

#include "base/registry.h"
#include "base/text.h"

#include <vkprim/fusion.h>
#include <vkprim/kernel.h>

/* In the order in which they are compiled. */
typedef enum vkpi_text_role {
    VKPI_HELPERS,
    VKPI_MAP,
    VKPI_WHERE,
    VKPI_INDEX,
    VKPI_IDENTITY,
    VKPI_COMBINE,
    VKPI_STEP,
    VKPI_FINISH,
    VKPI_BODY,
    VKPI_TEXT_ROLES
} vkpi_text_role;

/* The descriptor's name for it, which also ends the name of its function. */
const char *vkpi_text_label(vkpi_text_role role);

static inline bool vkpi_is_expression(vkpi_text_role role) {
    return role != VKPI_HELPERS && role != VKPI_BODY;
}

static inline bool vkpi_sees_elements(vkpi_text_role role) {
    return role == VKPI_MAP || role == VKPI_WHERE || role == VKPI_INDEX;
}

typedef enum vkpi_symbol_sort {
    VKPI_OPERAND_SYMBOL,
    VKPI_FIELD_SYMBOL,
    VKPI_VALUE_SYMBOL,
    VKPI_READ_VIEW_SYMBOL,
    VKPI_WRITTEN_VIEW_SYMBOL
} vkpi_symbol_sort;

/* Something that the descriptor gives a name. */
typedef struct vkpi_symbol {
    vkpi_symbol_sort sort;
    vkp_type type;
    uint32_t name_at;
} vkpi_symbol;

enum {
    VKPI_MAX_SYMBOLS = VKP_MAX_KERNEL_VIEWS + VKP_MAX_KERNEL_VALUES,
    VKPI_MAX_TEXT_SIZE = 1 << 20
};

typedef enum vkpi_code_flag {
    VKPI_WIDENS_ELEMENTS = 1,  /* x and the operands are widened to the accumulator's type */
    VKPI_FINDS_POSITIONS = 2,  /* the map's results are compared, so none may be rounded */
    VKPI_KEEPS_SUBNORMALS = 4, /* its sums and products must be those of C on every device */
    VKPI_PER_WORKGROUP = 8
} vkpi_code_flag;

/* It has no padding, so it can be hashed. A type is 0 where there is none, or it is the struct. */
typedef struct vkpi_code_form {
    uint32_t text_at[VKPI_TEXT_ROLES]; /* offsets into the strings; 0 for none */
    vkp_type element;                  /* x */
    vkp_type mapped;                   /* the result of map, and b in step */
    vkp_type accumulator;
    vkp_type finished;
    uint32_t flags;
    uint32_t workgroup_size;
    uint32_t shared_words;
    uint32_t symbol_count;
    vkpi_symbol symbols[VKPI_MAX_SYMBOLS];
} vkpi_code_form;

/* What a kernel's text shows for sure about its views, with a bit for each. */
typedef struct vkpi_walks {
    uint16_t walked;      /* it touches only element i */
    uint16_t overwritten; /* and assigns to that in every run, before it reads it */
} vkpi_walks;

typedef struct vkpi_code {
    vkpi_hash hash;
    char prefix[24];  /* of its functions' names; made from the hash */
    bool has_indices; /* it has a [, so it may find an index out of range */
    bool has_loops;
    bool has_divisions;
    vkpi_walks walks;
    vkpi_code_form form;
    char strings[];
} vkpi_code;

/* Null if it has none. code may be null too. */
static inline const char *vkpi_code_text(const vkpi_code *code, vkpi_text_role role) {
    return code && code->form.text_at[role] != 0 ? code->strings + code->form.text_at[role] : NULL;
}

static inline const char *vkpi_symbol_name(const vkpi_code *code, const vkpi_symbol *symbol) {
    return code->strings + symbol->name_at;
}

#define VKPI_FOR_SYMBOLS(symbol, form)                                                             \
    for (const vkpi_symbol *(symbol) = (form)->symbols;                                            \
         (symbol) < (form)->symbols + (form)->symbol_count; (symbol)++)

/* How code is compiled. For a step of a pass, element i of each walked view is a variable. */
typedef struct vkpi_code_use {
    const vkpi_code *code;
    uint16_t in_variables; /* those views, or 0 */
} vkpi_code_use;

/* In user/walks.c. */
vkpi_walks vkpi_find_walks(const vkpi_code *code);

/* Code that is being put together. Its strings are copies. */
typedef struct vkpi_code_draft {
    vkpi_code_form form;
    vkpi_text strings;
} vkpi_code_draft;

void vkpi_clear_code(vkpi_code_draft *draft);

/* text may be null. */
void vkpi_add_text(vkpi_code_draft *draft, vkpi_text_role role, const char *text);

/* Fails unless the name is a free identifier. taken lists others, with a space after each. */
vkp_result vkpi_add_symbol(vkpi_code_draft *draft, vkpi_symbol_sort sort, const char *name,
                           vkp_type type, const char *taken);

/* Finds or makes the code, which the registry then owns. It is null if the draft has no text. */
vkp_result vkpi_finish_code(const vkpi_code_draft *draft, vkpi_registry *codes,
                            const vkpi_code **code);

#endif
