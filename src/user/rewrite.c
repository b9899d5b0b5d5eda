#include "user/rewrite.h"

#include "base/types.h"
#include "glsl/scanning.h"
#include "user/parameters.h"

/* Keywords and reserved words that people also use as names. glslang takes any field that is
 * called length for the method. */
static bool is_unusable(vkpi_string name) {
    return vkpi_string_is_one_of(
        name, "length active asm attribute buffer cast centroid class coherent common enum extern "
              "external filter fixed flat goto half in inline inout input interface invariant "
              "layout long namespace noinline out output partition patch precise precision public "
              "readonly resource restrict sample sampler shared short sizeof smooth static "
              "subroutine superp template this typedef uniform union unsigned using varying "
              "volatile writeonly main ");
}

void vkpi_append_symbol_name(vkpi_text *out, vkpi_string name) {
    vkpi_text_add(out, is_unusable(name) ? VKPI_RENAMED : "");
    vkpi_text_add_string(out, name);
}

bool vkpi_lacks_doubles(vkpi_string function) {
    return vkpi_string_is_one_of(function, "pow exp exp2 log log2 sin cos tan asin acos atan sinh "
                                           "cosh tanh asinh acosh atanh radians degrees ");
}

bool vkpi_is_view_access(const vkpi_script *script, uint32_t index) {
    const vkpi_piece *piece = &script->pieces.items[index];
    const vkpi_token *before = &piece[-1].token;
    if (piece->token.sort != VKPI_TOKEN_NAME || piece->is_reread)
        return false;
    bool asks_length =
        vkpi_piece_is(script, index + 1, ".") && vkpi_piece_is(script, index + 2, "length") &&
        vkpi_piece_is(script, index + 3, "(") && vkpi_piece_is(script, index + 4, ")");
    if (!asks_length && !vkpi_piece_is(script, index + 1, "["))
        return false;
    const vkpi_symbol *symbol = vkpi_find_symbol(script->code, piece->token.text);
    bool is_declared =
        before->sort == VKPI_TOKEN_NAME && !vkpi_string_is_one_of(before->text, "return else do ");
    return symbol && symbol->sort >= VKPI_READ_VIEW_SYMBOL && !is_declared &&
           !vkpi_token_is(before, ".");
}

/* A name that is a whole argument keeps its type for a function that may depend on its width. */
static bool keeps_its_width(const vkpi_script *script, uint32_t index) {
    uint32_t opener = script->pieces.items[index].parent;
    vkpi_string callee = vkpi_callee_of(script, opener);
    if (callee.length == 0 || script->pieces.items[opener].is_reread)
        return false;
    uint32_t next = index + 1;
    while (vkpi_piece_is(script, next, ".") &&
           script->pieces.items[next + 1].token.sort == VKPI_TOKEN_NAME)
        next += 2;
    return (vkpi_piece_is(script, index - 1, "(") || vkpi_piece_is(script, index - 1, ",")) &&
           (vkpi_piece_is(script, next, ")") || vkpi_piece_is(script, next, ",")) &&
           (vkpi_is_helper(script, callee) || vkpi_string_is(callee, "Acc") ||
            vkpi_string_contains(callee, "pack") || vkpi_string_contains(callee, "BitsTo"));
}

/* Before another name a keyword is a qualifier, and before a bracket length is the function. */
static bool is_renamed(const vkpi_script *script, uint32_t index) {
    const vkpi_piece *piece = &script->pieces.items[index];
    return is_unusable(piece->token.text) && piece[1].token.sort != VKPI_TOKEN_NAME &&
           (!vkpi_piece_is(script, index + 1, "(") || vkpi_piece_is(script, index, "main"));
}

static void append_name(vkpi_text *out, const vkpi_script *script, vkpi_text_role role,
                        uint32_t index) {
    const vkpi_piece *piece = &script->pieces.items[index];
    vkp_type promotion =
        vkpi_piece_is(script, index - 1, ".") || keeps_its_width(script, index)
            ? 0
            : vkpi_promotion_of(script->code, script->profile, role, piece->token.text);
    if (vkpi_is_view_access(script, index))
        vkpi_text_add(out, vkpi_piece_is(script, index + 1, "[") ? "vkp_at(" : "vkp_length(");
    else if (piece->is_reread && vkpi_piece_is(script, index + 1, "("))
        vkpi_text_add(out, "vkp_");
    else if (promotion != 0)
        vkpi_text_print(out, "%s(", vkpi_type_glsl(promotion));
    vkpi_text_add(out, is_renamed(script, index) ? VKPI_RENAMED : "");
    vkpi_text_add_string(out, piece->token.text);
    vkpi_text_add(out, promotion != 0 ? ")" : "");
}

static bool is_in_call_of_floats(const vkpi_script *script, uint32_t index) {
    const vkpi_piece *pieces = script->pieces.items;
    for (uint32_t open = pieces[index].parent; open != VKPI_NO_PIECE; open = pieces[open].parent) {
        vkpi_string callee = vkpi_callee_of(script, open);
        if (vkpi_is_helper(script, callee) ||
            (vkpi_lacks_doubles(callee) && !pieces[open - 1].is_reread))
            return true;
    }
    return false;
}

/* GLSL reads 3000000000 as a negative int, and its 0.1 is a float. */
static const char *suffix_of_number(const vkpi_script *script, vkpi_text_role role,
                                    uint32_t index) {
    const vkpi_token *token = &script->pieces.items[index].token;
    uint64_t value;
    if (vkpi_is_expression(role) && vkpi_is_plain_integer(token, &value) && value > INT32_MAX)
        return token->text.text[0] == '0' ? "u" : "l";
    bool is_double = vkpi_is_plain_fraction(token) &&
                     vkpi_has_double_fractions(script->code, script->profile, role) &&
                     !is_in_call_of_floats(script, index);
    return is_double ? "lf" : "";
}

/* What stands for a piece of view[index] or view.length() after the name, or null. */
static const char *part_of_view_access(const vkpi_script *script, uint32_t index) {
    const vkpi_piece *piece = &script->pieces.items[index];
    if (vkpi_token_is(&piece->token, "[") && vkpi_is_view_access(script, index - 1))
        return ", vkp_index(";
    if (vkpi_token_is(&piece->token, "]") && vkpi_is_view_access(script, piece->partner - 1))
        return ")).value";
    for (uint32_t back = 1; back <= 3 && piece[-(int)back].token.sort != VKPI_TOKEN_END; back++) {
        if (vkpi_piece_is(script, index - back + 1, ".") &&
            vkpi_is_view_access(script, index - back))
            return "";
    }
    return NULL;
}

/* If the piece is the name in view[i] and that element is a variable, the view's number. Else -1.
 */
static int variable_at(const vkpi_script *script, uint32_t index) {
    if (script->in_variables == 0 || !vkpi_is_view_access(script, index) ||
        !vkpi_piece_is(script, index + 1, "["))
        return -1;
    ptrdiff_t number = vkpi_find_symbol(script->code, script->pieces.items[index].token.text) -
                       script->code->form.symbols;
    return script->in_variables >> number & 1 ? (int)number : -1;
}

static bool is_index_of_variable(const vkpi_script *script, uint32_t index) {
    const vkpi_piece *piece = &script->pieces.items[index];
    uint32_t opener = vkpi_token_is(&piece->token, "]") ? piece->partner : piece->parent;
    opener = vkpi_token_is(&piece->token, "[") ? index : opener;
    return opener != VKPI_NO_PIECE && variable_at(script, opener - 1) >= 0;
}

static void append_piece(vkpi_text *out, const vkpi_script *script, vkpi_text_role role,
                         uint32_t index) {
    const vkpi_piece *piece = &script->pieces.items[index];
    const char *part =
        is_index_of_variable(script, index) ? "" : part_of_view_access(script, index);
    for (uint32_t i = 0; i < piece->conversions_before; i++)
        vkpi_text_add(out, "vkp_as_float(");
    if (part)
        vkpi_text_add(out, part);
    else if (variable_at(script, index) >= 0)
        vkpi_text_print(out, "%selement%d", script->code->prefix, variable_at(script, index));
    else if (piece->token.sort == VKPI_TOKEN_NAME)
        append_name(out, script, role, index);
    else
        vkpi_text_print(out, "%.*s%s", VKPI_STRING_ARGUMENTS(piece->token.text),
                        suffix_of_number(script, role, index));
    for (uint32_t i = 0; i < piece->conversions_after; i++)
        vkpi_text_add(out, ")");
}

/* The preprocessor has lost the user's spaces, so this sets them in the usual way. */
static void append_spacing(vkpi_text *out, const vkpi_piece *piece, uint32_t *line, int depth) {
    const vkpi_token *before = &piece[-1].token;
    bool starts_line = before->sort == VKPI_TOKEN_END || *line < piece->token.line;
    for (; *line < piece->token.line; ++*line)
        vkpi_text_add(out, "\n");
    bool follows_name = before->sort == VKPI_TOKEN_NAME &&
                        !vkpi_string_is_one_of(before->text, "if for while return ");
    if (starts_line)
        vkpi_text_print(out, "%*s", 4 * depth, "");
    else if (!vkpi_string_is_one_of(before->text, ". ( [ ") &&
             !vkpi_string_is_one_of(piece->token.text, ", ; ) ] [ ") &&
             !(vkpi_token_is(&piece->token, ".") && before->sort != VKPI_TOKEN_NUMBER) &&
             !(vkpi_token_is(&piece->token, "(") && follows_name))
        vkpi_text_add(out, " ");
}

void vkpi_append_rewritten(vkpi_text *out, const vkpi_script *script, vkpi_text_role role,
                           vkpi_layout layout) {
    uint32_t line = 1;
    int depth = role == VKPI_HELPERS ? 0 : 1;
    vkpi_text_print(out, "#line 1 \"%s\"\n", vkpi_text_label(role));
    for (uint32_t i = script->begin[role]; i < script->end[role]; i++) {
        depth -= vkpi_piece_is(script, i, "}");
        if (layout == VKPI_AS_WRITTEN)
            append_spacing(out, &script->pieces.items[i], &line, depth);
        else if (i > script->begin[role])
            vkpi_text_add(out, "\n");
        append_piece(out, script, role, i);
        depth += vkpi_piece_is(script, i, "{");
    }
}
