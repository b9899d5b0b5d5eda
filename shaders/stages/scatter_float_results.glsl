// Turns the cells of parts/float_cells.glsl into floats.
#input $output
#input $ranked
#input $is_sum
#input $seeks_greatest
#input $keeps_output  the output's contents take part
#input k_output
#input k_count
#input k_tile
#include "parts/float_cells.glsl"

#if $is_sum
#include "parts/exact_arithmetic.glsl"

// Rounds a magnitude to the nearest float, and a tie to the even one.
K_RANK k_round(const uint words[K_SUM_WORDS], const uint lead) {
    int highest = -1;
    [[unroll]] for (int w = 0; w < K_SUM_WORDS; w++)
        highest = mix(highest, 32 * w + findMSB(words[w]), words[w] != 0);
    int exponent = max(int(lead) + highest - k_top_bit, 1);
    int last_place = exponent - int(lead) + k_top_bit - ${ranked.fraction_bits};
    K_RANK significand = K_RANK(0);
    uint half_place = 0, below = 0;
    [[unroll]] for (int w = 0; w < K_SUM_WORDS; w++) {
        [[unroll]] for (int part = 0; part < ${ranked.words}; part++)
            significand |= K_RANK(k_shift(words[w], 32 * (w - part) - last_place)) << 32 * part;
        half_place |= k_shift(words[w], 32 * w - (last_place - 1)) & 1u;
        below |= k_shift(words[w], max(32 * (w + 1) - (last_place - 1), 0));
    }
    significand += half_place & (uint(significand) | uint(below != 0));
    K_RANK bits = (K_RANK(min(uint(exponent), k_infinite_exponent) - 1) << ${ranked.fraction_bits}) + significand;
    return mix(min(bits, k_infinity), K_RANK(0), highest < 0);
}

K_RANK k_result(const Position cell, const uint lead, const K_RANK old) {
    uint words[K_SUM_WORDS];
    [[unroll]] for (uint w = 0; w < K_SUM_WORDS; w++)
        words[w] = VKP_AT(uint, k_cell_word(cell, 1 + w));
    K_RANK infinite = mix(mix(k_greatest, k_least, words[0] == 2), k_quiet_nan, words[0] == 3);
    bool is_negative = int(words[K_SUM_WORDS - 1]) < 0;
    k_negate_if(is_negative, words);
    K_RANK sum = mix(k_round(words, lead) | mix(K_RANK(0), k_sign, is_negative), infinite, lead == k_infinite_exponent);
#if $keeps_output
#define K_FLOAT(bits) K_REAL(${ranked.decode}(${ranked.from_bits}(${ranked.bits}(bits))))
    sum = K_RANK(${ranked.to_bits}(${ranked.convert}(k_exact_sum(K_FLOAT(old), K_FLOAT(sum)))));
#endif
    return sum;
}
#define K_NOTHING K_RANK(0)
#else
K_RANK k_result(const Position cell, const uint lead, const K_RANK old) {
    K_RANK merit = K_RANK(lead);
#if ${ranked.words} == 2
    merit = merit << 32 | VKP_AT(uint, k_cell_word(cell, 1));
#endif
    return k_unrank(k_flip(max(merit, k_merit(old))));
}
#define K_NOTHING ($seeks_greatest != 0 ? k_least : k_greatest)
#endif

void k_run(const uint group) {
    Position first = Position(group) * k_tile;
    for (uint at = vkp_thread(); at < vkp_tile_length(k_count, first, k_tile); at += VKP_WORKGROUP_SIZE) {
        [[unroll]] for (uint c = 0; c < ${output.components}; c++) {
            Position cell = (first + at) * ${output.components} + c;
            Address place = vkp_advance(vkp_element_after(k_output, first, at), c * ${ranked.size});
            uint lead = VKP_AT(uint, k_cell_word(cell, 0));
#if $keeps_output
            K_RANK old = K_RANK(VKP_AT(${ranked.bits}, place));
#else
            K_RANK old = K_NOTHING;
#endif
            VKP_AT(${ranked.bits}, place) = ${ranked.bits}(mix(k_result(cell, lead, old), old, lead == 0));
        }
    }
}
