#include "base/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct allocation {
    struct allocation *next;
    max_align_t bytes[];
};

static struct allocation *allocations;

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
    struct allocation *allocation = resize(NULL, sizeof *allocation + size);
    allocation->next = allocations;
    allocations = allocation;
    return memset(allocation->bytes, 0, size);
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
    while (allocations) {
        struct allocation *next = allocations->next;
        free(allocations);
        allocations = next;
    }
}
