/* Seeded random numbers. Each test starts from the same seed. Not thread-safe. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void random_seed(uint64_t seed);
uint64_t random_bits(void);
/* 0 if limit is 0. */
uint64_t random_below(uint64_t limit);
/* Both ends included. */
int64_t random_between(int64_t lowest, int64_t highest);
bool random_one_in(uint64_t chances);
/* From 0 up to, but not including, 1. */
double random_fraction(void);
void random_bytes(void *data, size_t size);

#endif
