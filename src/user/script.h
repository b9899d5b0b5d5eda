/* The user's code after the real preprocessor, as tokens. The few things that vkprim adds to GLSL
 * are marks on these tokens, which user/rewrite.h turns into text. */
#ifndef VKPI_USER_SCRIPT_H
#define VKPI_USER_SCRIPT_H

#include "base/name_table.h"
#include "compile/compiler.h"
#include "tuning/profile.h"
#include "user/code.h"
#include "user/tokens.h"

#define VKPI_NO_PIECE UINT32_MAX

/* A token and its marks. The indices are of pieces. */
typedef struct vkpi_piece {
    vkpi_token token;
    uint32_t partner; /* of a bracket */
    uint32_t parent;  /* the opening bracket around it */
    /* How many conversions to float start before it and end after it. */
    uint32_t conversions_before;
    uint32_t conversions_after;
    /* The compiler refused it as it was first read, so it is read the other way:
     *   an operator, or a call's closing bracket   has its operands converted to floats
     *   the opening bracket of a helper's call     has all its narrow arguments promoted
     *   the name of a function such as exp         is vkprim's version for doubles
     *   the name of a view                         is a local variable that hides the view */
    bool is_reread;
} vkpi_piece;

typedef struct vkpi_script {
    const vkpi_code *code;
    uint16_t in_variables; /* as in vkpi_code_use */
    const vkpi_profile *profile;
    vkpi_text text;
    VKPI_ARRAY(vkpi_piece) pieces;
    /* A text's pieces are from begin to end. Before and after them is a piece that is no token. */
    uint32_t begin[VKPI_TEXT_ROLES];
    uint32_t end[VKPI_TEXT_ROLES];
    vkpi_name_table helper_names; /* of the functions and structs that the helpers declare */
} vkpi_script;

/* Preprocesses the code, and refuses what cannot be part of a member. The script must be freed
 * whatever the result. */
vkp_result vkpi_read_script(vkpi_script *script, vkpi_compiler *compiler, const vkpi_host *host,
                            const vkpi_profile *profile, vkpi_code_use use);
void vkpi_script_free(vkpi_script *script);

static inline bool vkpi_piece_is(const vkpi_script *script, uint32_t index, const char *text) {
    return vkpi_token_is(&script->pieces.items[index].token, text);
}

static inline bool vkpi_is_helper(const vkpi_script *script, vkpi_string name) {
    return vkpi_name_table_get(&script->helper_names, name) != 0;
}

/* The name before an opening round bracket. It is empty if the bracket is no call's. */
vkpi_string vkpi_callee_of(const vkpi_script *script, uint32_t bracket);

/* The operand, value or view with that name, or null. */
const vkpi_symbol *vkpi_find_symbol(const vkpi_code *code, vkpi_string name);

/* Puts "map, line 3: " before the current error, and returns the result. */
vkp_result vkpi_blame_line(vkp_result result, vkpi_text_role role, uint32_t line);

/* The two steps of vkpi_read_script, in user/preprocess.c and user/slips.c. */
vkp_result vkpi_preprocess(vkpi_script *script, vkpi_compiler *compiler);
vkp_result vkpi_check_piece(const vkpi_script *script, vkpi_text_role role, uint32_t index);

#endif
