/* The bytes that a view touches, for finding overlaps. */
#ifndef VKPI_BASE_FOOTPRINT_H
#define VKPI_BASE_FOOTPRINT_H

#include <stdbool.h>
#include <stdint.h>

/* The first width bytes of every period from begin up to end. A period of 0 means all of them. */
typedef struct vkpi_footprint {
    uint64_t begin;
    uint64_t end;
    uint32_t period;
    uint32_t width;
} vkpi_footprint;

vkpi_footprint vkpi_footprint_of(uint64_t address, uint64_t count, uint32_t size, uint32_t stride);

/* Never misses an overlap. It may see one that is not there only between different periods. */
bool vkpi_footprints_overlap(const vkpi_footprint *a, const vkpi_footprint *b);

/* A footprint that covers both. */
vkpi_footprint vkpi_footprint_union(const vkpi_footprint *a, const vkpi_footprint *b);

#endif
