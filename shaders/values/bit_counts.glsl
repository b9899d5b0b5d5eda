// An element's value is the number of its set bits, in total or for each component.
#input $counted         the input's type
#input $value
#input $is_total        the stage adds the values up
#input $second_operator ^ or &, by which a second input joins the first
#input $has_second

#if $has_second
#define K_BITS(first, second) (first $second_operator second)
#else
#define K_BITS(first, second) first
#endif

// Vulkan's bitCount takes only 32 bits, and vkp_word does not extend a sign.
K_VALUE k_value_of(const k_element e, const Position i) {
    $counted bits = K_BITS(e.k_input, e.k_operand0);
    uint counts[4] = {0, 0, 0, 0};
    [[unroll]] for (uint w = 0; w < ${counted.words}; w++)
        counts[w * ${value.components} / ${counted.words}] += bitCount(vkp_word(bits, w));
    return K_VALUE(uvec4(counts[0], counts[1], counts[2], counts[3]));
}

// One total need not know where the elements begin, so it can count a batch word by word.
#if $is_total && ${value.components} == 1
#define K_FOLDS_WORDS
K_VALUE k_fold_words() {
    int bits = 0;
    [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++) {
        [[unroll]] for (uint w = 0; w < K_PACK * ${counted.size} / 4; w++)
            bits += bitCount(K_BITS(k_input_words[pack][w], k_operand0_words[pack][w]));
    }
    return K_VALUE(uint(bits));
}
#endif
