#include "user/tokens.h"

#include "glsl/scanning.h"

#include <stdlib.h>

static size_t newline_length(const char *at) {
    if (at[0] == '\r')
        return at[1] == '\n' ? 2 : 1;
    return at[0] == '\n' ? 1 : 0;
}

/* The length of the comment at a slash, or 0. A backslash continues a // comment too. */
static size_t comment_length(const char *at) {
    if (at[1] == '/') {
        size_t length = strcspn(at, "\r\n");
        while (at[length] && at[length - 1] == '\\') {
            length += newline_length(at + length);
            length += strcspn(at + length, "\r\n");
        }
        return length;
    }
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - at) : 0;
}

static void skip_space(vkpi_token *token) {
    for (;;) {
        const char *at = token->text.text;
        size_t length = newline_length(at);
        token->starts_line = token->starts_line || length > 0;
        if (at[0] == '\\' && newline_length(at + 1) > 0)
            length = 1 + newline_length(at + 1);
        else if (at[0] == '/')
            length = comment_length(at);
        else if (length == 0)
            length = strspn(at, " \t\v\f");
        if (length == 0)
            return;
        if (at[0] == '/' && at[1] == '/' && !token->line_comment && !token->starts_line)
            token->line_comment = at + 2;
        for (size_t i = 0; i < length; i++)
            token->line += newline_length(at + i) == 1 ? 1 : 0;
        token->text.text += length;
    }
}

static size_t number_length(const char *text) {
    bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    size_t length = 1;
    for (;; length++) {
        char c = text[length];
        bool after_exponent = !hexadecimal && (text[length - 1] == 'e' || text[length - 1] == 'E');
        if (!vkpi_is_word_character(c) && c != '.' && !(after_exponent && (c == '+' || c == '-')))
            return length;
    }
}

static size_t symbol_length(const char *text) {
    size_t length = text[1] == text[0] && strchr("+-<>&|^#", text[0]) ? 2 : 1;
    bool takes_equals = length == 1 ? strchr("+-*/%<>&|^=!", text[0]) : strchr("<>", text[0]);
    return length + (takes_equals && text[length] == '=' ? 1 : 0);
}

static vkpi_token read_token(vkpi_token token) {
    skip_space(&token);
    const char *text = token.text.text;
    if (text[0] == '\0')
        return token;
    if (vkpi_is_digit(text[0]) || (text[0] == '.' && vkpi_is_digit(text[1]))) {
        token.sort = VKPI_TOKEN_NUMBER;
        token.text.length = number_length(text);
    } else if (vkpi_is_word_character(text[0])) {
        token.sort = VKPI_TOKEN_NAME;
        token.text = vkpi_word_at(text);
    } else {
        bool valid =
            strchr(".+-/*%<>[](){}^|&~=!:;,?#", text[0]) && !(text[0] == '/' && text[1] == '*');
        token.sort = valid ? VKPI_TOKEN_SYMBOL : VKPI_TOKEN_INVALID;
        token.text.length = symbol_length(text);
    }
    return token;
}

vkpi_token vkpi_first_token(const char *text) {
    return read_token((vkpi_token){.text = {text, 0}, .line = 1, .starts_line = true});
}

vkpi_token vkpi_token_after(const vkpi_token *token) {
    return read_token((vkpi_token){.text = {vkpi_string_end(token->text), 0}, .line = token->line});
}

bool vkpi_is_plain_integer(const vkpi_token *token, uint64_t *value) {
    if (token->sort != VKPI_TOKEN_NUMBER)
        return false;
    char *end;
    *value = strtoull(token->text.text, &end, 0);
    return end == vkpi_string_end(token->text);
}

bool vkpi_is_plain_fraction(const vkpi_token *token) {
    size_t digits = 0;
    for (size_t i = 0; i < token->text.length; i++) {
        if (!strchr("0123456789.eE+-", token->text.text[i]))
            return false;
        digits += vkpi_is_digit(token->text.text[i]) ? 1 : 0;
    }
    return token->sort == VKPI_TOKEN_NUMBER && digits < token->text.length;
}
