/* Small integer helpers. */
#ifndef VKPI_BASE_NUMBERS_H
#define VKPI_BASE_NUMBERS_H

#include <stdbool.h>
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
    uint32_t bit = 0;
    for (uint32_t step = 32; step > 0; step /= 2)
        bit += a >> (bit + step) ? step : 0;
    return bit;
}

static inline uint32_t vkpi_count_bits(uint64_t a) {
    a -= a >> 1 & 0x5555555555555555U;
    a = (a & 0x3333333333333333U) + (a >> 2 & 0x3333333333333333U);
    return (uint32_t)(((a + (a >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* The least power of two that is at least a. */
static inline uint64_t vkpi_ceiling_power(uint64_t a) {
    return a > 1 ? UINT64_C(2) << vkpi_log2(a - 1) : 1;
}

/* Sets result to a * b + c, unless that needs more than 64 bits. */
static inline bool vkpi_multiply_add(uint64_t a, uint64_t b, uint64_t c, uint64_t *result) {
    bool is_small = (a | b | c) >> 32 == 0; /* which spares most calls the division */
    if (!is_small && b != 0 && a > (UINT64_MAX - c) / b)
        return false;
    *result = a * b + c;
    return true;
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
