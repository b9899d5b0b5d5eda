// bitCount for any width, as Vulkan's takes only 32 bits.
//
// NVIDIA's driver narrows the count of a widened byte back to 8 bits, and then counts copies of its
// sign too. So the origin of each word is hidden.
#input $operand
#input $result

$result K_ROUTINE(const $operand x) {
    int bits = 0;
    [[unroll]] for (uint w = 0; w < ${operand.words}; w++)
        bits += bitCount(vkp_word(x, w) ^ vkp_opaque_zero());
    return $result(bits);
}
