#include "support/random.h"

#include <string.h>

static uint64_t counter;

void random_seed(uint64_t seed) {
    counter = seed;
}

/* SplitMix64 (Steele, Lea and Flood). */
uint64_t random_bits(void) {
    counter += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = counter;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

uint64_t random_below(uint64_t limit) {
    return limit ? random_bits() % limit : 0;
}

int64_t random_between(int64_t lowest, int64_t highest) {
    return lowest + (int64_t)random_below((uint64_t)(highest - lowest) + 1);
}

bool random_one_in(uint64_t chances) {
    return random_below(chances) == 0;
}

double random_fraction(void) {
    return (double)(random_bits() >> 11) * 0x1p-53;
}

void random_bytes(void *data, size_t size) {
    uint8_t *bytes = data;
    uint64_t bits = 0;
    for (; size >= sizeof bits; size -= sizeof bits, bytes += sizeof bits) {
        bits = random_bits();
        memcpy(bytes, &bits, sizeof bits);
    }
    bits = random_bits();
    memcpy(bytes, &bits, size);
}
