// Either pass that combines value i into the cells of output[indices[i]].
#input $value
#input $ranked
#input $is_sum
#input k_pass
#include "parts/source.glsl"
#include "parts/scatter_loop.glsl"
#include "parts/float_cells.glsl"

#if $is_sum
// A subnormal has the scale of exponent 1.
uint k_leading_word(const K_RANK bits) { return max(uint((bits & ~k_sign) >> ${ranked.fraction_bits}), 1u); }

void k_add_rest(const Position cell, const K_RANK bits, const uint lead) {
    K_RANK magnitude = bits & ~k_sign;
    uint exponent = k_leading_word(bits);
    if (exponent == k_infinite_exponent)
        atomicOr(VKP_AT(uint, k_cell_word(cell, 1)), k_is_nan(bits) ? 3u : 1u << uint(bits != magnitude));
    K_RANK significand = magnitude - (K_RANK(exponent - 1) << ${ranked.fraction_bits});
    significand = mix(significand, K_RANK(0), lead == k_infinite_exponent);
    int lowest_bit = k_top_bit - ${ranked.fraction_bits} - int(lead - exponent);
    uint words[K_SUM_WORDS];
    [[unroll]] for (int w = 0; w < K_SUM_WORDS; w++) {
        words[w] = 0;
        [[unroll]] for (int part = 0; part < ${ranked.words}; part++)
            words[w] |= k_shift(vkp_word(significand, uint(part)), lowest_bit + 32 * (part - w));
    }
    k_negate_if(bits != magnitude, words);
    // Most terms touch only one word, since a carry cancels the ones above a negative term.
    uint carry = 0;
    [[unroll]] for (uint w = 0; w < K_SUM_WORDS; w++) {
        uint added = uaddCarry(words[w], carry, carry);
        if (added != 0)
            carry = uint(atomicAdd(VKP_AT(uint, k_cell_word(cell, 1 + w)), added) > ~added);
    }
}
#else
uint k_leading_word(const K_RANK bits) { return vkp_word(k_merit(bits), ${ranked.words} - 1); }

void k_add_rest(const Position cell, const K_RANK bits, const uint lead) {
#if ${ranked.words} == 2
    if (k_leading_word(bits) == lead)
        atomicMax(VKP_AT(uint, k_cell_word(cell, 1)), uint(k_merit(bits)));
#endif
}
#endif

void k_visit(const Position index, const Position i) {
    ${value.bits} value = ${value.to_bits}(k_value_at(i, 0));
    [[unroll]] for (uint c = 0; c < ${value.components}; c++) {
        K_RANK bits = K_RANK(K_COMPONENT(value, c));
        Position cell = index * ${value.components} + c;
        // In the first pass this may be stale, which only costs an atomic that was not needed.
        uint lead = vkp_receive(k_cell_word(cell, 0));
        if (k_pass > 0)
            k_add_rest(cell, bits, lead);
        else if (k_leading_word(bits) > lead)
            atomicMax(VKP_AT(uint, k_cell_word(cell, 0)), k_leading_word(bits));
    }
}

void k_run(const uint group) { k_visit_tile(group); }
