/* Hashes that are the same in every process. */
#ifndef VKPI_BASE_HASH_H
#define VKPI_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Wide enough to stand for what was hashed. */
typedef struct vkpi_hash {
    uint64_t low;
    uint64_t high;
} vkpi_hash;

vkpi_hash vkpi_hash_of(const void *bytes, size_t size);

/* The hash of what first stands for, followed by the bytes. */
vkpi_hash vkpi_hash_more(vkpi_hash first, const void *bytes, size_t size);

/* Negative, zero or positive, as for qsort. */
int vkpi_hash_compare(vkpi_hash a, vkpi_hash b);

/* For hash tables, which compare their keys too. */
uint64_t vkpi_short_hash(const void *bytes, size_t size);

#endif
