/* A growing string or run of bytes. Running out of memory is remembered and checked once. */
#ifndef VKPI_BASE_TEXT_H
#define VKPI_BASE_TEXT_H

#include "base/host_memory.h"

#include <stdbool.h>
#include <string.h>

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
