// A long segment is sorted in pieces of k_piece from its start, which passes then merge in pairs. Each
// pass goes from one side to the other. A segment starts on the side that makes it end in the outputs.
#input $ranked
#input k_output      empty if the keys are not wanted
#input k_other_keys
#input k_piece       a power of two
#input k_first_bit   these two pick the bits that are compared
#input k_end_bit

uint k_passes_of(const uint length) { return findMSB((max(length, 1u) - 1) >> findMSB(k_piece)) + 1; }

vkp_view k_side(const vkp_view outputs, const vkp_view others, const bool is_other) {
    return vkp_view(vkp_choose(is_other, others.address, outputs.address), mix(outputs.count, others.count, is_other),
                    mix(outputs.stride, others.stride, is_other));
}

K_RANK k_compared(const K_RANK order) { return order >> k_first_bit & k_top_rank >> (${ranked.width} - (k_end_bit - k_first_bit)); }
