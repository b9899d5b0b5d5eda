/* Hands the user's texts to the real preprocessor, after checking that they stay in their places.
 */
#include "base/types.h"
#include "glsl/scanning.h"
#include "glsl/template.h"
#include "user/diagnostics.h"
#include "user/macro_growth.h"
#include "user/script.h"

static vkp_result check_directive(const vkpi_token *hash, vkpi_text_role role, int *conditionals) {
    vkpi_string name = vkpi_token_after(hash).text;
    VKPI_REQUIRE(
        !vkpi_is_expression(role) && hash->starts_line &&
            vkpi_string_is_one_of(name, "define undef if ifdef ifndef elif else endif error "),
        VKP_ERROR_COMPILE, "'#%.*s' is not allowed here", VKPI_STRING_ARGUMENTS(name));
    VKPI_REQUIRE(*conditionals > 0 || !vkpi_string_is_one_of(name, "elif else endif "),
                 VKP_ERROR_COMPILE, "'#%.*s' has no #if", VKPI_STRING_ARGUMENTS(name));
    *conditionals +=
        vkpi_string_is_one_of(name, "if ifdef ifndef ") - vkpi_string_is(name, "endif");
    return VKP_OK;
}

/* In Python, x // 2 divides. A comment that starts like an operand was probably meant so. */
static bool reads_as_divisor(const vkpi_code *code, const char *comment) {
    comment += strspn(comment, " \t");
    vkpi_string word = vkpi_word_at(comment);
    char next = vkpi_string_end(word)[strspn(vkpi_string_end(word), " \t")];
    if (word.length == 0)
        return next == '(' || next == '-' || next == '.';
    const char *helpers = vkpi_code_text(code, VKPI_HELPERS);
    bool is_known = vkpi_is_digit(*comment) || vkpi_string_is_one_of(word, "x i a b ") ||
                    vkpi_find_symbol(code, word);
    for (vkpi_string other = vkpi_next_word(helpers ? helpers : ""); other.length > 0 && !is_known;
         other = vkpi_next_word(vkpi_string_end(other)))
        is_known = vkpi_strings_equal(other, word);
    return next == '(' || (is_known && !vkpi_is_word_character(next));
}

static vkp_result check_token(const vkpi_code *code, vkpi_text_role role, const vkpi_token *token,
                              int *conditionals) {
    VKPI_REQUIRE(!vkpi_is_expression(role) || !token->line_comment ||
                     !reads_as_divisor(code, token->line_comment),
                 VKP_ERROR_COMPILE,
                 "// starts a comment in GLSL; divide with /, or write the comment as /* ... */");
    VKPI_REQUIRE(token->sort != VKPI_TOKEN_INVALID || token->text.text[0] != '/', VKP_ERROR_COMPILE,
                 "a comment never ends");
    VKPI_REQUIRE(token->sort != VKPI_TOKEN_INVALID, VKP_ERROR_COMPILE,
                 "byte 0x%02X is not part of GLSL", (unsigned char)token->text.text[0]);
    VKPI_REQUIRE(token->sort != VKPI_TOKEN_END || *conditionals == 0, VKP_ERROR_COMPILE,
                 "an #if has no #endif");
    return vkpi_token_is(token, "#") ? check_directive(token, role, conditionals) : VKP_OK;
}

/* The preprocessor refuses a whole number past 32 bits unless it has a suffix, so it gets C's type.
 */
static vkp_result append_text(vkpi_text *out, const vkpi_code *code, vkpi_text_role role) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *copied = vkpi_code_text(code, role);
    if (strncmp(copied, byte_order_mark, strlen(byte_order_mark)) == 0)
        copied += strlen(byte_order_mark);
    vkpi_text_print(out, "#line 1 \"%s\"\n", vkpi_text_label(role));
    int conditionals = 0;
    for (vkpi_token token = vkpi_first_token(copied);; token = vkpi_token_after(&token)) {
        uint64_t value;
        VKPI_TRY(vkpi_blame_line(check_token(code, role, &token, &conditionals), role, token.line));
        vkpi_text_add_string(out, vkpi_string_between(copied, vkpi_string_end(token.text)));
        copied = vkpi_string_end(token.text);
        if (vkpi_is_plain_integer(&token, &value) && value > UINT32_MAX)
            vkpi_text_add(out, value <= INT64_MAX ? "l" : "ul");
        if (token.sort == VKPI_TOKEN_END)
            break;
    }
    /* The semicolon keeps a macro's name at the end from looking for its arguments further on. */
    vkpi_text_add(out, "\n\n;\n");
    return VKP_OK;
}

static vkp_result append_source(vkpi_text *out, const vkpi_script *script) {
    const vkpi_code_form *form = &script->code->form;
    vkpi_inputs inputs = {.host = out->host};
    vkpi_set_type(&inputs, "accumulator", form->accumulator);
    vkpi_set_number(&inputs, "workgroup_size", form->workgroup_size);
    vkpi_set_number(&inputs, "subgroup_size",
                    vkpi_subgroup_size(script->profile, form->workgroup_size));
    vkp_result result = vkpi_expand_template(out, "user/macros.glsl", &inputs, VKPI_ALL_OVERLOADS);
    vkpi_free(inputs.host, inputs.items);
    VKPI_TRY(result);
    for (vkpi_text_role role = 0; role < VKPI_TEXT_ROLES; role++) {
        if (vkpi_code_text(script->code, role))
            VKPI_TRY(append_text(out, script->code, role));
    }
    VKPI_TRY(vkpi_text_result(out));
    return vkpi_check_macro_growth(out->host, out->items);
}

vkp_result vkpi_preprocess(vkpi_script *script, vkpi_compiler *compiler) {
    vkpi_text source = {.host = script->text.host};
    vkp_result result = append_source(&source, script);
    if (result == VKP_OK) {
        result = vkpi_run_compiler(compiler, &source, VKPI_PREPROCESSED_TEXT, &script->text);
        const char *log = vkpi_text_chars(&script->text);
        vkpi_diagnostic error;
        if (result == VKP_ERROR_COMPILE && vkpi_next_diagnostic(&log, &error))
            result = vkpi_report_diagnostic(&error, error.line);
    }
    vkpi_text_free(&source);
    return result;
}
