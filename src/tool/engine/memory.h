/* Device memory. Small arrays share buffers, since a device may allow only 4,096 allocations, and
 * their transfers are batched, since each one may cost a submission. */
#ifndef TOOL_MEMORY_H
#define TOOL_MEMORY_H

#include "base/contents.h"

#include <vkprim/buffer.h>

/* Arrays of one use lie together, which is what lets their transfers be batched. */
enum memory_use {
    MEMORY_INPUT,
    MEMORY_RESULT,
    MEMORY_ZEROED,
    MEMORY_COUNT,
    MEMORY_USES
};

struct place {
    struct block *block;
    uint64_t offset;
};

/* A host copy of some bytes of a block. */
struct window {
    struct place start;
    size_t size;
    char *bytes;
};

/* To initialize it, zero it and set context. */
struct memory {
    vkp_context *context;
    struct block *blocks;
    struct block *shared[MEMORY_USES];
    uint64_t allocated;
    struct window unsent;
    struct window fetched[MEMORY_USES];
};

/* The size in bytes of the largest array that the device can hold. */
uint64_t memory_largest_array(const vkp_device_info *device);

void memory_free(struct memory *memory);

/* Refuses, with both sizes, what the device cannot hold. */
bool memory_allocate(struct memory *memory, enum memory_use use, uint64_t size,
                     struct place *place);

/* Lets a CPU device read a mapped file where it lies, and takes over the contents. Returns false
 * where that cannot be done, and the caller then copies the file instead. */
bool memory_import(struct memory *memory, struct contents *contents, struct place *place);

vkp_view place_view(struct place place, vkp_type type, uint64_t count);

bool memory_write(struct memory *memory, struct place place, uint64_t offset, const void *data,
                  size_t size);
bool memory_zero(struct memory *memory, struct place place, uint64_t size);
bool memory_read(struct memory *memory, struct place place, uint64_t offset, void *data,
                 size_t size);

/* Call before the device runs: sends what was written and forgets what was read. */
bool memory_hand_over(struct memory *memory);

#endif
