#include "base/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A long job makes a million small allocations, so they share chunks: except under
 * AddressSanitizer, which could then no longer see where one ends. */
#if defined(__SANITIZE_ADDRESS__)
#define CHUNK_SIZE 0
#elif defined(__has_feature)
#define CHUNK_SIZE (__has_feature(address_sanitizer) ? 0 : 65536)
#else
#define CHUNK_SIZE 65536
#endif

enum {
    ALIGNMENT = VKPI_MAX_ALIGNMENT
};

struct chunk {
    struct chunk *next;
    size_t size, used;
    _Alignas(VKPI_MAX_ALIGNMENT) char bytes[];
};

static struct chunk *chunks;

void out_of_memory(void) {
    fputs("vkprim: out of host memory\n", stderr);
    exit(FAILURE_DATA);
}

void *resize(void *memory, size_t size) {
    void *resized = realloc(memory, size ? size : 1);
    if (!resized)
        out_of_memory();
    return resized;
}

void *pool_allocate(size_t size) {
    if (!chunks || chunks->used + size > chunks->size) {
        size_t room = size > CHUNK_SIZE ? size : CHUNK_SIZE;
        struct chunk *chunk = resize(NULL, sizeof *chunk + room);
        *chunk = (struct chunk){.next = chunks, .size = room};
        chunks = chunk;
    }
    char *bytes = chunks->bytes + chunks->used;
    chunks->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return memset(bytes, 0, size);
}

char *pool_vformat(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = pool_allocate(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *pool_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = pool_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void pool_release(void) {
    while (chunks) {
        struct chunk *next = chunks->next;
        free(chunks);
        chunks = next;
    }
}
