#include "user/repairs.h"

#include "base/numbers.h"
#include "glsl/scanning.h"
#include "user/diagnostics.h"
#include "user/rewrite.h"

typedef enum repair {
    NO_REPAIR,
    HIDDEN_VIEW,
    DOUBLE_FUNCTION,
    NARROW_ARGUMENTS,
    MIXED_OPERANDS,
    MIXED_ARGUMENTS
} repair;

/* How tightly a binary operator binds, or 0 for any other piece. */
static int precedence_of(const vkpi_piece *piece) {
    static const char *const levels[] = {
        ", ", "? : ",   "|| ",        "^^ ",    "&& ",  "| ",    "^ ",
        "& ", "== != ", "< > <= >= ", "<< >> ", "+ - ", "* / % "};
    const vkpi_token *before = &piece[-1].token;
    bool follows_operand = before->sort == VKPI_TOKEN_NAME || before->sort == VKPI_TOKEN_NUMBER ||
                           vkpi_string_is_one_of(before->text, ") ] ");
    for (size_t level = 0; follows_operand && level < VKPI_LENGTH(levels); level++) {
        if (vkpi_string_is_one_of(piece->token.text, levels[level]))
            return (int)level + 1;
    }
    return 0;
}

enum {
    COMMA = 1,
    CONDITIONAL = 2
};

/* From the piece next to an operator, goes in a direction (1 or -1) to the operand's far end. That
 * is before any operator of at most this precedence, except those of a whole inner ?: . */
static uint32_t far_end(const vkpi_piece *pieces, uint32_t from, int direction, int precedence) {
    int conditionals = 0;
    for (uint32_t at = from;; at += (uint32_t)direction) {
        const vkpi_piece *piece = &pieces[at];
        int brackets = direction * vkpi_bracket_step(piece->token.text.text[0]);
        int own = piece->token.sort == VKPI_TOKEN_END ? 0 : precedence_of(piece);
        conditionals += vkpi_token_is(&piece->token, "?") - vkpi_token_is(&piece->token, ":");
        if (piece->token.sort == VKPI_TOKEN_END || brackets < 0 ||
            (own != 0 && own <= precedence) || conditionals < 0)
            return at - (uint32_t)direction;
        if (brackets > 0)
            at = piece->partner;
    }
}

static void convert(vkpi_piece *pieces, uint32_t first, uint32_t last) {
    pieces[first].conversions_before++;
    pieces[last].conversions_after++;
}

/* Converts the operands after a piece for as long as they are parted by the separator. */
static void convert_list(vkpi_script *script, uint32_t index, const char *separator,
                         uint32_t most) {
    for (uint32_t count = 0;
         count < most && (count == 0 || vkpi_piece_is(script, index, separator)); count++) {
        uint32_t last = far_end(script->pieces.items, index + 1, 1, COMMA);
        convert(script->pieces.items, index + 1, last);
        index = last + 1;
    }
}

static void convert_operands(vkpi_script *script, uint32_t index) {
    vkpi_piece *pieces = script->pieces.items;
    int precedence = precedence_of(&pieces[index]);
    if (precedence == CONDITIONAL) {
        convert_list(script, index, ":", 2);
    } else {
        convert(pieces, far_end(pieces, index - 1, -1, precedence - 1), index - 1);
        convert(pieces, index + 1, far_end(pieces, index + 1, 1, precedence));
    }
}

/* The compiler reports a call at its closing bracket. site is set to the piece to mark. */
static repair choose_for_call(const vkpi_script *script, const vkpi_diagnostic *error,
                              uint32_t *site) {
    uint32_t closer = *site;
    uint32_t opener = script->pieces.items[closer].partner;
    vkpi_string callee = vkpi_callee_of(script, opener);
    if (vkpi_string_starts_with(error->message, "'vkp_at'") ||
        vkpi_string_starts_with(error->message, "'vkp_length'")) {
        *site = opener - (callee.length > 0 ? 3 : 1);
        return *site >= script->begin[error->role] && *site < closer &&
                       vkpi_is_view_access(script, *site)
                   ? HIDDEN_VIEW
                   : NO_REPAIR;
    }
    if (callee.length == 0 || !vkpi_strings_equal(vkpi_word_at(error->message.text + 1), callee))
        return NO_REPAIR;
    if (vkpi_is_helper(script, callee) && vkpi_is_expression(error->role) &&
        !script->pieces.items[opener].is_reread) {
        *site = opener;
        return NARROW_ARGUMENTS;
    }
    if (vkpi_string_contains(error->message, "ambiguous") && vkpi_is_expression(error->role))
        return MIXED_ARGUMENTS;
    *site = opener - 1;
    return vkpi_lacks_doubles(callee) && vkpi_string_contains(error->message, "no matching")
               ? DOUBLE_FUNCTION
               : NO_REPAIR;
}

static repair choose(const vkpi_script *script, const vkpi_diagnostic *error, uint32_t *site) {
    if (error->role == VKPI_TEXT_ROLES || script->begin[error->role] == script->end[error->role])
        return NO_REPAIR;
    *site = (uint32_t)vkpi_min(script->begin[error->role] + vkpi_max(error->line, 1),
                               script->end[error->role]) -
            1;
    vkpi_string text = script->pieces.items[*site].token.text;
    if (vkpi_string_is_one_of(text, ") ] "))
        return choose_for_call(script, error, site);
    bool mixes = vkpi_is_expression(error->role) &&
                 vkpi_string_is_one_of(text, "+ - * / < > <= >= == != ? ") &&
                 precedence_of(&script->pieces.items[*site]) != 0 &&
                 vkpi_string_contains(error->message, "wrong operand types") &&
                 vkpi_string_contains(error->message, "float") &&
                 vkpi_string_contains(error->message, "int");
    return mixes ? MIXED_OPERANDS : NO_REPAIR;
}

static void apply(vkpi_script *script, repair chosen, uint32_t site) {
    script->pieces.items[site].is_reread = true;
    if (chosen == MIXED_OPERANDS)
        convert_operands(script, site);
    if (chosen == MIXED_ARGUMENTS)
        convert_list(script, script->pieces.items[site].partner, ",", UINT32_MAX);
}

vkp_result vkpi_repair(vkpi_script *script, const char *log) {
    vkpi_diagnostic error;
    uint32_t site = 0;
    if (!vkpi_next_diagnostic(&log, &error))
        return VKP_ERROR_COMPILE;
    repair first = choose(script, &error, &site);
    if (first == NO_REPAIR || script->pieces.items[site].is_reread)
        return vkpi_report_diagnostic(&error, script->pieces.items[site].token.line);
    apply(script, first, site);
    /* After an error the compiler goes on with a guessed type, so later ones may not be real. A
     * conversion to float could lose precision, and so follows only its like. */
    while (vkpi_next_diagnostic(&log, &error)) {
        repair next = choose(script, &error, &site);
        if (next == first && !script->pieces.items[site].is_reread)
            apply(script, next, site);
        else if (first >= MIXED_OPERANDS)
            break;
    }
    return VKP_OK;
}
