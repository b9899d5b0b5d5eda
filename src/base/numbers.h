/* Small integer helpers. */
#ifndef VKPI_BASE_NUMBERS_H
#define VKPI_BASE_NUMBERS_H

#include <stdint.h>

#define VKPI_LENGTH(array) (sizeof(array) / sizeof *(array))

static inline uint64_t vkpi_min(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t vkpi_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint32_t vkpi_min32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t vkpi_max32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* most wins if it is below least. */
static inline uint64_t vkpi_clamp(uint64_t a, uint64_t least, uint64_t most) {
    return vkpi_min(vkpi_max(a, least), most);
}

static inline uint64_t vkpi_divide_up(uint64_t a, uint64_t b) {
    return a / b + (a % b != 0);
}

/* alignment is a power of two. */
static inline uint64_t vkpi_align(uint64_t a, uint64_t alignment) {
    return (a + alignment - 1) & ~(alignment - 1);
}

/* The largest power of two that divides a, up to limit, itself a power of two. */
static inline uint32_t vkpi_alignment_of(uint64_t a, uint32_t limit) {
    a |= limit;
    return (uint32_t)(a & (~a + 1));
}

/* The number of the highest bit that is set; 0 for 0. */
static inline uint32_t vkpi_log2(uint64_t a) {
    return (uint32_t)(63 - __builtin_clzll(a | 1));
}

/* The largest power of two that is at most a, or 1. */
static inline uint64_t vkpi_floor_power(uint64_t a) {
    return UINT64_C(1) << vkpi_log2(a);
}

static inline uint64_t vkpi_gcd(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
