// Stores a number in an integer of 32 or 64 bits. The view is empty if it is not wanted, and its stride is its size.
void k_store_count(const vkp_view view, const Position count) {
    [[unroll]] for (uint w = 0; w < VKP_POSITION_WORDS; w++) {
        if (view.count > 0 && 4 * w < view.stride)
            VKP_AT(uint, vkp_advance(view.address, 4 * w)) = vkp_word(count, w);
    }
}
