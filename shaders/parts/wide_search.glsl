// Searches the segments with a whole subgroup. The stage defines K_PLACE_OF(segment), which never
// falls, and may be asked past the last segment.

// Counts the segments whose place is below each of two limits. Each lane probes another segment, so a
// step finds as many bits as a lane's number has.
void k_count_segments(const Position low, const Position high, out Position below_low, out Position below_high) {
    int bits = findMSB(VKP_SUBGROUP_SIZE);
    int shift = 0;
    while (k_segments >> shift >= VKP_SUBGROUP_SIZE)
        shift += bits;
    below_low = below_high = 0;
    for (; shift >= 0; shift -= bits) {
        Position probe = (Position(vkp_lane() + 1) << shift) - 1;
        uint counts = vkp_subgroup_add(uint(K_PLACE_OF(below_low + probe) < low) | uint(K_PLACE_OF(below_high + probe) < high) << 16);
        below_low += Position(counts & 0xFFFFu) << shift;
        below_high += Position(counts >> 16) << shift;
    }
    below_low = min(below_low, k_segments);
    below_high = min(below_high, k_segments);
}
