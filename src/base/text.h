/* Strings, and text that grows. */
#ifndef VKPI_BASE_TEXT_H
#define VKPI_BASE_TEXT_H

#include "base/host_memory.h"

#include <stdbool.h>
#include <string.h>

/* Part of a text that somebody else owns. It need not end with a null byte. */
typedef struct vkpi_string {
    const char *text;
    size_t length;
} vkpi_string;

/* Reads no further than limit. */
static inline size_t vkpi_length_up_to(const char *text, size_t limit) {
    const char *end = memchr(text, '\0', limit);
    return end ? (size_t)(end - text) : limit;
}

static inline vkpi_string vkpi_string_of(const char *text) {
    return (vkpi_string){text, strlen(text)};
}

static inline vkpi_string vkpi_string_between(const char *begin, const char *end) {
    return (vkpi_string){begin, (size_t)(end - begin)};
}

static inline bool vkpi_strings_equal(vkpi_string a, vkpi_string b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool vkpi_string_is(vkpi_string string, const char *text) {
    return vkpi_strings_equal(string, vkpi_string_of(text));
}

static inline bool vkpi_string_starts_with(vkpi_string string, const char *prefix) {
    return string.length >= strlen(prefix) && memcmp(string.text, prefix, strlen(prefix)) == 0;
}

/* words is a list with a space after each. */
bool vkpi_string_is_one_of(vkpi_string string, const char *words);

bool vkpi_string_contains(vkpi_string string, const char *part);

/* For printf's %.*s. */
#define VKPI_STRING_ARGUMENTS(string) (int)(string).length, (string).text

/* Running out of memory is remembered, so that the owner checks once. */
typedef struct vkpi_text {
    const vkpi_host *host;
    char *items; /* followed by a null byte, once anything is appended */
    size_t count;
    size_t capacity;
    bool failed;
} vkpi_text;

/* Adds size bytes for the caller to fill; null on failure. */
static inline char *vkpi_text_extend(vkpi_text *text, size_t size) {
    if (VKPI_RESERVE(text->host, *text, text->count + size + 1) != VKP_OK) {
        text->failed = true;
        return NULL;
    }
    text->count += size;
    text->items[text->count] = '\0';
    return text->items + text->count - size;
}

static inline void vkpi_text_append(vkpi_text *text, const void *bytes, size_t size) {
    char *end = vkpi_text_extend(text, size);
    if (end && size > 0)
        memcpy(end, bytes, size);
}

static inline void vkpi_text_add(vkpi_text *text, const char *string) {
    vkpi_text_append(text, string, strlen(string));
}

static inline void vkpi_text_add_string(vkpi_text *text, vkpi_string string) {
    vkpi_text_append(text, string.text, string.length);
}

/* Never null. */
static inline const char *vkpi_text_chars(const vkpi_text *text) {
    return text->count > 0 ? text->items : "";
}

static inline void vkpi_text_clear(vkpi_text *text) {
    text->count = 0;
    text->failed = false;
}

static inline vkp_result vkpi_text_result(const vkpi_text *text) {
    return text->failed ? VKPI_OUT_OF_MEMORY : VKP_OK;
}

VKPI_PRINTF(2) void vkpi_text_print(vkpi_text *text, const char *format, ...);
void vkpi_text_free(vkpi_text *text);

#endif
