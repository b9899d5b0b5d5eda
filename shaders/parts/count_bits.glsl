// The set bits of each component of a K_COUNTED, which has K_COUNTED_WORDS words a component.
// Vulkan's bitCount takes only 32 bits, and vkp_word does not extend a sign.
K_COUNTS k_count_bits(K_COUNTED value) {
    K_COUNTS counts = K_COUNTS(0);
    [[unroll]] for (uint i = 0; i < K_COUNTED_COMPONENTS * K_COUNTED_WORDS; i++) {
        uint c = K_COUNTS_COMPONENTS == 1 ? 0u : i / K_COUNTED_WORDS;
        vkp_set_word(counts, c, vkp_word(counts, c) + uint(bitCount(vkp_word(value, i))));
    }
    return counts;
}
