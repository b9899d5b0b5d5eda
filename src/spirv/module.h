/* A SPIR-V module that can be added to and rewritten. Running out of memory is remembered, and
 * reported when the module is written. Until then every function stays safe to call. */
#ifndef VKPI_SPIRV_MODULE_H
#define VKPI_SPIRV_MODULE_H

#include "base/hash.h"
#include "base/text.h"
#include "spirv/opcodes.h"

#include <vkprim/types.h>

typedef struct vkpi_words {
    uint32_t *items;
    size_t count;
    size_t capacity;
} vkpi_words;

#define VKPI_FOR_WORDS(at, words) VKPI_FOR_INSTRUCTIONS(at, (words).items, vkpi_words_end(&(words)))

static inline const uint32_t *vkpi_words_end(const vkpi_words *words) {
    return words->count > 0 ? words->items + words->count : words->items;
}

typedef enum vkpi_section {
    VKPI_CAPABILITIES,
    VKPI_EXTENSIONS,
    VKPI_IMPORTS, /* of vkprim's own functions, until calls replace them */
    VKPI_EXECUTION_MODES,
    VKPI_DECORATIONS,
    VKPI_TYPES, /* and constants */
    VKPI_VARIABLES,
    VKPI_FUNCTIONS,
    VKPI_SECTION_COUNT
} vkpi_section;

typedef struct vkpi_id {
    uint32_t type;
    uint32_t defined_at; /* 1 + its offset in VKPI_TYPES, for a type or a constant */
    uint32_t name_at;    /* 1 + an offset in names, for a function, a global or an import */
} vkpi_id;

typedef struct vkpi_known_id {
    vkpi_hash key;
    uint32_t id;
} vkpi_known_id;

typedef struct vkpi_module {
    const vkpi_host *host;
    vkpi_words sections[VKPI_SECTION_COUNT];
    VKPI_ARRAY(vkpi_id) ids;
    vkpi_text names;
    VKPI_ARRAY(vkpi_known_id) known; /* a hash table of the types, constants and shared names */
    uint32_t entry_point;
    uint32_t glsl_import;
    bool failed;
} vkpi_module;

void vkpi_module_init(vkpi_module *module, const vkpi_host *host);
void vkpi_module_free(vkpi_module *module);

/* Appends the module in the form that Vulkan takes. */
vkp_result vkpi_module_write(const vkpi_module *module, vkpi_text *out);

/* Appends an instruction to a section, or to words that will replace one. */
void vkpi_emit_words(vkpi_module *module, vkpi_words *out, vkpi_opcode opcode,
                     const uint32_t *operands, uint32_t count);

#define VKPI_EMIT(module, out, opcode, ...)                                                        \
    vkpi_emit_words(module, out, opcode, (const uint32_t[]){__VA_ARGS__},                          \
                    sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static inline void vkpi_emit_copy(vkpi_module *module, vkpi_words *out,
                                  const uint32_t *instruction) {
    vkpi_emit_words(module, out, vkpi_opcode_of(instruction), instruction + 1,
                    vkpi_words_of(instruction) - 1);
}

/* Appends the instruction unless the section has it already. */
void vkpi_emit_once(vkpi_module *module, vkpi_section section, const uint32_t *instruction);

/* Takes the functions out of the module, for a pass that emits them anew. */
vkpi_words vkpi_take_functions(vkpi_module *module);

uint32_t vkpi_new_id(vkpi_module *module, uint32_t type);
vkpi_id *vkpi_id_info(const vkpi_module *module, uint32_t id);

/* The instruction of a type or a constant. For any other id it is one with the opcode 0. It is
 * valid until the next type or constant is added. */
const uint32_t *vkpi_definition(const vkpi_module *module, uint32_t id);

/* "" if it has none. It is valid until the next name is given. */
const char *vkpi_name_of(const vkpi_module *module, uint32_t id);
void vkpi_give_name(vkpi_module *module, uint32_t id, vkpi_string name);

/* The id that was remembered for the key, or 0. */
uint32_t vkpi_recall(const vkpi_module *module, vkpi_hash key);
void vkpi_remember(vkpi_module *module, vkpi_hash key, uint32_t id);

/* Returns the id of a type or a constant, and adds it if the module has no equal one. The
 * instruction's result word must be 0. decorations stands for those that it has. */
uint32_t vkpi_intern(vkpi_module *module, const uint32_t *instruction, uint64_t decorations);

uint32_t vkpi_type_id(vkpi_module *module, vkp_type scalar);
uint32_t vkpi_bool_type_id(vkpi_module *module);
uint32_t vkpi_constant_id(vkpi_module *module, uint32_t type, uint32_t value);

/* The scalar or vector type that a type's id stands for, or 0. */
vkp_type vkpi_type_from_id(const vkpi_module *module, uint32_t type);

/* The same for the type of a value. */
static inline vkp_type vkpi_type_of_value(const vkpi_module *module, uint32_t id) {
    return vkpi_type_from_id(module, vkpi_id_info(module, id)->type);
}

#endif
