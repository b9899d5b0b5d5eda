/* Small steps through GLSL text, which ends with a null byte. */
#ifndef VKPI_GLSL_SCANNING_H
#define VKPI_GLSL_SCANNING_H

#include "base/text.h"

static inline bool vkpi_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool vkpi_is_word_character(char c) {
    return vkpi_is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The name or number that starts here. It is empty if none does. */
static inline vkpi_string vkpi_word_at(const char *at) {
    vkpi_string word = {at, 0};
    while (vkpi_is_word_character(at[word.length]))
        word.length++;
    return word;
}

static inline const char *vkpi_string_end(vkpi_string string) {
    return string.text + string.length;
}

static inline const char *vkpi_skip_spaces(const char *at) {
    return at + strspn(at, " \n");
}

/* The first word from here on. It is empty at the end of the text. */
static inline vkpi_string vkpi_next_word(const char *at) {
    while (*at && !vkpi_is_word_character(*at))
        at++;
    return vkpi_word_at(at);
}

/* 1 for a bracket that opens, -1 for one that closes, and 0 for anything else. */
static inline int vkpi_bracket_step(char c) {
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

#endif
