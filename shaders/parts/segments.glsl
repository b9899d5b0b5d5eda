// Where segments begin and end. Bad offsets are clamped, so they spoil results but never addresses.
#input $offsets    the type of k_offsets; none for rows of k_width that start k_pitch apart
#input k_capacity  the input's length, whatever the count on the device
#input k_segments

#if ${offsets.given}
Position k_offset(const Position segment) { return Position(VKP_AT($offsets, vkp_element(k_offsets, min(segment, k_segments)))); }
Position k_boundary(const Position segment) { return min(k_offset(segment), k_capacity); }
Position k_end_of(const Position segment) { return k_boundary(segment + 1); }

// Returns true, and reports it, if the segment falls or passes the end.
bool k_is_bad(const Position segment) {
    bool is_bad = k_offset(segment) > k_offset(segment + 1) || k_offset(segment + 1) > k_capacity;
    if (is_bad)
        vkp_report(vkp_member, VKPI_FAULT_OFFSETS, segment);
    return is_bad;
}
#else
Position k_boundary(const Position segment) { return min(min(segment, k_segments) * k_pitch, k_capacity); }
Position k_end_of(const Position segment) { return min(k_boundary(segment) + k_width, k_capacity); }
#endif
