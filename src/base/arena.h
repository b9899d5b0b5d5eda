/* Gives out ranges of a memory that grows, and takes them back. It allocates nothing itself. */
#ifndef VKPI_BASE_ARENA_H
#define VKPI_BASE_ARENA_H

#include <stdint.h>

/* With more holes the smallest is forgotten, which wastes it but keeps each call quick. */
enum {
    VKPI_MAX_HOLES = 64
};

typedef struct vkpi_range {
    uint64_t begin, end;
} vkpi_range;

/* It starts zeroed. */
typedef struct vkpi_arena {
    uint64_t size;
    vkpi_range holes[VKPI_MAX_HOLES + 1]; /* in no order; no two touch */
    uint32_t hole_count;
} vkpi_arena;

/* Returns the range's start. alignment is a power of two. */
uint64_t vkpi_take_range(vkpi_arena *arena, uint64_t size, uint64_t alignment);
void vkpi_return_range(vkpi_arena *arena, vkpi_range range);

#endif
