#include "glsl/tokens.h"

#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static size_t newline_length(const char *at) {
    if (at[0] == '\r')
        return at[1] == '\n' ? 2 : 1;
    return at[0] == '\n' ? 1 : 0;
}

/* The length of the comment at a slash, or 0. */
static size_t comment_length(const char *at) {
    if (at[1] == '/')
        return strcspn(at, "\r\n");
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - at) : 0;
}

static void skip_space(vkpi_token *token) {
    for (;;) {
        const char *at = token->text;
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
        for (size_t i = 0; i < length; i++)
            token->line += newline_length(at + i) == 1 ? 1 : 0;
        token->text += length;
        token->after_space = true;
    }
}

static size_t number_length(const char *text) {
    bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    size_t length = 1;
    for (;; length++) {
        char c = text[length];
        bool after_exponent = !hexadecimal && (text[length - 1] == 'e' || text[length - 1] == 'E');
        if (!is_word_character(c) && c != '.' && !(after_exponent && (c == '+' || c == '-')))
            return length;
    }
}

vkpi_token vkpi_token_start(const char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    return (vkpi_token){.text = text, .line = 1};
}

vkpi_token vkpi_token_after(const vkpi_token *token) {
    vkpi_token next = {.text = token->text + token->length,
                       .line = token->line,
                       .starts_line = token->length == 0};
    skip_space(&next);
    const char *text = next.text;
    if (text[0] == '\0')
        return next;
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        next.class = VKPI_TOKEN_NUMBER;
        next.length = number_length(text);
    } else if (is_word_character(text[0])) {
        next.class = VKPI_TOKEN_NAME;
        while (is_word_character(text[next.length]))
            next.length++;
    } else {
        bool valid =
            strchr(".+-/*%<>[](){}^|&~=!:;,?#", text[0]) && !(text[0] == '/' && text[1] == '*');
        next.class = valid ? VKPI_TOKEN_SYMBOL : VKPI_TOKEN_INVALID;
        next.length = text[0] == '#' && text[1] == '#' ? 2 : 1;
    }
    return next;
}

bool vkpi_token_is(const vkpi_token *token, const char *text) {
    return strlen(text) == token->length && memcmp(token->text, text, token->length) == 0;
}

bool vkpi_token_is_one_of(const vkpi_token *token, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == token->length && memcmp(words, token->text, length) == 0)
            return true;
        words += length + 1;
    }
    return false;
}

bool vkpi_text_mentions(const char *text, const char *words) {
    vkpi_token token = vkpi_token_start(text ? text : "");
    do {
        token = vkpi_token_after(&token);
    } while (token.class != VKPI_TOKEN_END && !vkpi_token_is_one_of(&token, words));
    return token.class != VKPI_TOKEN_END;
}
