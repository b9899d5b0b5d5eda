#include "user/script.h"

#include "glsl/scanning.h"

#include <stdio.h>

enum {
    MAX_NESTING = 128,
    MAX_EXPRESSION_TOKENS = 1 << 14
};

vkp_result vkpi_blame_line(vkp_result result, vkpi_text_role role, uint32_t line) {
    if (result == VKP_ERROR_COMPILE || result == VKP_ERROR_LIMIT)
        vkpi_prefix_error("%s, line %u: ", vkpi_text_label(role), line);
    return result;
}

vkpi_string vkpi_callee_of(const vkpi_script *script, uint32_t bracket) {
    bool is_call = bracket != VKPI_NO_PIECE && vkpi_piece_is(script, bracket, "(") &&
                   script->pieces.items[bracket - 1].token.sort == VKPI_TOKEN_NAME;
    return is_call ? script->pieces.items[bracket - 1].token.text : vkpi_string_of("");
}

const vkpi_symbol *vkpi_find_symbol(const vkpi_code *code, vkpi_string name) {
    VKPI_FOR_SYMBOLS(symbol, &code->form) {
        if (symbol->sort != VKPI_FIELD_SYMBOL &&
            vkpi_string_is(name, vkpi_symbol_name(code, symbol)))
            return symbol;
    }
    return NULL;
}

static vkp_result add_piece(vkpi_script *script, vkpi_token token) {
    vkpi_piece piece = {.token = token, .partner = VKPI_NO_PIECE, .parent = VKPI_NO_PIECE};
    return VKPI_PUSH(script->text.host, script->pieces, piece);
}

/* The preprocessor keeps each token on its line, and repeats the #line before each text. */
static vkp_result add_pieces(vkpi_script *script, vkpi_text_role role) {
    const vkpi_token gap = {.text = {"", 0}};
    char heading[32];
    (void)snprintf(heading, sizeof heading, "#line 1 \"%s\"\n", vkpi_text_label(role));
    const char *text = strstr(vkpi_text_chars(&script->text), heading);
    VKPI_REQUIRE(text, VKP_ERROR_COMPILE, "a macro's arguments before it never end");
    VKPI_TRY(add_piece(script, gap));
    script->begin[role] = (uint32_t)script->pieces.count;
    vkpi_token token = vkpi_first_token(text + strlen(heading));
    for (; token.sort != VKPI_TOKEN_END && !(token.starts_line && vkpi_token_is(&token, "#"));
         token = vkpi_token_after(&token))
        VKPI_TRY(add_piece(script, token));
    /* The semicolon that ends the text becomes the gap after it. */
    VKPI_REQUIRE(vkpi_piece_is(script, (uint32_t)script->pieces.count - 1, ";"), VKP_ERROR_COMPILE,
                 "a macro's arguments never end");
    script->end[role] = (uint32_t)script->pieces.count - 1;
    script->pieces.items[script->end[role]].token = gap;
    return VKP_OK;
}

/* open is the innermost bracket that is still open. */
static vkp_result match_bracket(vkpi_script *script, uint32_t index, uint32_t *open,
                                uint32_t *depth) {
    vkpi_piece *pieces = script->pieces.items;
    char symbol = pieces[index].token.text.text[0];
    if (vkpi_bracket_step(symbol) < 0) {
        VKPI_REQUIRE(*open != VKPI_NO_PIECE &&
                         strchr("()[]{}", pieces[*open].token.text.text[0])[1] == symbol,
                     VKP_ERROR_COMPILE, "unmatched '%c'", symbol);
        pieces[index].partner = *open;
        pieces[*open].partner = index;
        *open = pieces[*open].parent;
        --*depth;
    }
    pieces[index].parent = *open;
    if (vkpi_bracket_step(symbol) > 0) {
        VKPI_REQUIRE(++*depth <= MAX_NESTING, VKP_ERROR_LIMIT, "brackets nest deeper than %d",
                     MAX_NESTING);
        *open = index;
    }
    return VKP_OK;
}

static vkp_result check_end(const vkpi_script *script, vkpi_text_role role, uint32_t open) {
    uint32_t count = script->end[role] - script->begin[role];
    uint32_t last = script->end[role] - 1;
    VKPI_REQUIRE(open == VKPI_NO_PIECE, VKP_ERROR_COMPILE, "a bracket is never closed");
    VKPI_REQUIRE(role != VKPI_HELPERS || count == 0 || vkpi_piece_is(script, last, ";") ||
                     vkpi_piece_is(script, last, "}"),
                 VKP_ERROR_COMPILE, "the last declaration is not finished");
    VKPI_REQUIRE(!vkpi_is_expression(role) || count > 0, VKP_ERROR_COMPILE, "it is empty");
    VKPI_REQUIRE(!vkpi_is_expression(role) || count <= MAX_EXPRESSION_TOKENS, VKP_ERROR_LIMIT,
                 "it passes the limit of %d tokens in an expression", MAX_EXPRESSION_TOKENS);
    return VKP_OK;
}

static vkp_result read_text(vkpi_script *script, vkpi_text_role role) {
    VKPI_TRY(vkpi_blame_line(add_pieces(script, role), role, 1));
    uint32_t open = VKPI_NO_PIECE;
    uint32_t depth = 0;
    uint32_t line = 1;
    for (uint32_t i = script->begin[role]; i < script->end[role]; i++) {
        line = script->pieces.items[i].token.line;
        VKPI_TRY(vkpi_blame_line(match_bracket(script, i, &open, &depth), role, line));
        VKPI_TRY(vkpi_blame_line(vkpi_check_piece(script, role, i), role, line));
    }
    return vkpi_blame_line(check_end(script, role, open), role, line);
}

/* Outside all brackets, a name after a type and before a round bracket is a new function's. */
static void note_helper_names(vkpi_script *script) {
    const vkpi_piece *pieces = script->pieces.items;
    for (uint32_t i = script->begin[VKPI_HELPERS]; i < script->end[VKPI_HELPERS]; i++) {
        bool follows_type =
            pieces[i - 1].token.sort == VKPI_TOKEN_NAME || vkpi_piece_is(script, i - 1, "]");
        if (pieces[i].parent == VKPI_NO_PIECE && pieces[i].token.sort == VKPI_TOKEN_NAME &&
            ((follows_type && vkpi_piece_is(script, i + 1, "(")) ||
             vkpi_piece_is(script, i - 1, "struct")))
            vkpi_name_table_put(&script->helper_names, pieces[i].token.text, 1);
    }
}

vkp_result vkpi_read_script(vkpi_script *script, vkpi_compiler *compiler, const vkpi_host *host,
                            const vkpi_profile *profile, vkpi_code_use use) {
    const vkpi_code *code = use.code;
    *script = (vkpi_script){.code = code,
                            .in_variables = use.in_variables,
                            .profile = profile,
                            .text.host = host,
                            .helper_names.host = host};
    VKPI_TRY(vkpi_preprocess(script, compiler));
    for (vkpi_text_role role = 0; role < VKPI_TEXT_ROLES; role++) {
        if (vkpi_code_text(code, role))
            VKPI_TRY(read_text(script, role));
    }
    note_helper_names(script);
    return script->helper_names.failed ? VKPI_OUT_OF_MEMORY : VKP_OK;
}

void vkpi_script_free(vkpi_script *script) {
    vkpi_free(script->text.host, script->pieces.items);
    vkpi_name_table_free(&script->helper_names);
    vkpi_text_free(&script->text);
}
