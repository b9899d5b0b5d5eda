// The set bits of each component of a K_COUNTED, which has K_COUNTED_WORDS words a component.
// Vulkan's bitCount takes only 32 bits, and vkp_word does not extend a sign.
K_COUNTS k_count_bits(K_COUNTED value) {
    K_COUNTS counts = K_COUNTS(0);
    VKP_UNROLL(K_COUNTED_COMPONENTS, component, VKP_UNROLL(K_COUNTED_WORDS, i, {
        const uint c = K_COUNTS_COMPONENTS == 1 ? 0u : component;
        uint word = vkp_word(value, component * K_COUNTED_WORDS + i);
        vkp_set_word(counts, c, vkp_word(counts, c) + uint(bitCount(word)));
    }))
    return counts;
}
