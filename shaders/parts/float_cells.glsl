// A cell holds one component of a scatter's output as integer words, which start as zeros. The first
// pass finds the greatest leading word of its terms, which is never zero. A second pass may follow.
//
// For a sum, the leading word is the exponent. The other words are one signed number in fixed point, the
// lowest first, where a term with the greatest exponent has its leading bit at k_top_bit. That leaves
// room for 2^31 terms. If the exponent is that of infinity, the second word collects which infinities
// came: 1 for the positive, 2 for the negative, and both for a NaN.
//
// For min and max, the words are the best term's merit, the highest first.
#input $ranked          the scalar type
#input $cell_words
#input $seeks_greatest
#input k_cells
#include "parts/rank.glsl"
#define K_SUM_WORDS (${ranked.words} + 2)

const int k_top_bit = 32 * K_SUM_WORDS - 37;
const uint k_infinite_exponent = uint(k_infinity >> ${ranked.fraction_bits});

Address k_cell_word(const Position cell, const uint word) { return vkp_advance(vkp_skip(k_cells, cell, 4 * $cell_words), 4 * word); }

// Shifts left, or right if the distance is negative, by any distance.
uint k_shift(const uint word, const int distance) {
    uint shifted = mix(word >> (-distance & 31), word << (distance & 31), distance >= 0);
    return mix(0u, shifted, abs(distance) < 32);
}

void k_negate_if(const bool negates, inout uint words[K_SUM_WORDS]) {
    uint carry = uint(negates);
    [[unroll]] for (uint w = 0; w < K_SUM_WORDS; w++)
        words[w] = uaddCarry(mix(words[w], ~words[w], negates), carry, carry);
}

// The better of two floats has the greater merit, and a NaN the greatest.
K_RANK k_flip(const K_RANK rank) { return rank ^ k_top_rank * (1 - $seeks_greatest); }
K_RANK k_merit(const K_RANK bits) { return mix(k_flip(k_rank(bits)), k_top_rank, k_is_nan(bits)); }
