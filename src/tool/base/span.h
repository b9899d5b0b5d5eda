/* A piece of text that need not end in a null, and the character tests that parsers share. */
#ifndef TOOL_SPAN_H
#define TOOL_SPAN_H

#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct span {
    const char *at;
    const char *end;
};

static inline struct span span_of(const char *text) {
    return (struct span){text, text + strlen(text)};
}

static inline size_t span_length(struct span text) {
    return (size_t)(text.end - text.at);
}

/* The first character, or a null at the end. */
static inline char span_peek(struct span text) {
    return (char)(text.at < text.end ? *text.at : 0);
}

static inline bool span_has(struct span text, char wanted) {
    return memchr(text.at, wanted, span_length(text)) != NULL;
}

static inline bool span_starts(struct span text, const char *prefix) {
    return span_length(text) >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

/* Ignores case. */
static inline bool span_is(struct span text, const char *word) {
    while (*word && tolower((unsigned char)span_peek(text)) == tolower((unsigned char)*word))
        text.at++, word++;
    return !*word && text.at == text.end;
}

/* Steps past prefix if the text starts with it. */
static inline bool span_take(struct span *text, const char *prefix) {
    if (!span_starts(*text, prefix))
        return false;
    text->at += strlen(prefix);
    return true;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

static inline bool span_has_only(struct span text, const char *set) {
    while (is_one_of(span_peek(text), set))
        text.at++;
    return text.at == text.end;
}

static inline struct span span_take_digits(struct span *text) {
    const char *start = text->at;
    while (is_digit(span_peek(*text)))
        text->at++;
    return (struct span){start, text->at};
}

/* Steps past LF, CRLF or CR. */
static inline bool span_take_line_end(struct span *text) {
    return span_take(text, "\n") || span_take(text, "\r\n") || span_take(text, "\r");
}

/* Steps up to the end of the line. */
static inline struct span span_take_line(struct span *text) {
    const char *start = text->at;
    while (text->at < text->end && !is_line_end(*text->at))
        text->at++;
    return (struct span){start, text->at};
}

/* Quotes text for a message, shortened and with control characters made visible. The result is in
 * the pool. */
const char *span_quote(struct span text);

#endif
