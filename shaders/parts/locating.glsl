// Finds the segment of any element below k_count, which this lowers to the last segment's end. The
// first segment starts at 0, and positions have 32 bits.
//
// With offsets, stages/segment_directory.glsl has made an entry for each 32 elements. Its first word has a
// bit for each element that starts a segment. Its second is the segment of its first element, with
// k_has_empties if counting those bits would miss an empty segment.
// k_starts_from(i) has such bits for the elements from i up to a multiple of 32, or more.
#input $offsets
#input k_count
#include "parts/segments.glsl"
#define K_LOWER_COUNT k_count = min(k_count, Position(k_start_of(uint(k_segments))))
#define K_SEGMENT_OF(i) Position(k_segment_of(uint(i)))
#define K_POSITION_IN_SEGMENT(i) (uint(i) - k_start_of(k_segment_of(uint(i))))

#if ${offsets.given}
#input k_directory
const uint k_has_empties = 1u << 31;

uint k_start_of(const uint segment) {
    Position offset = Position(VKP_AT($offsets, vkp_element(k_offsets, Position(min(segment, uint(k_segments))))));
    return mix(uint(min(offset, Position(uint(k_capacity)))), 0u, segment == 0);
}

Address k_directory_entry(const uint i) { return vkp_skip(k_directory, Position(i / 32), 8); }
uvec2 k_entry_of(const uint i) { return vkp_load_2_words(k_directory_entry(i)).xy; }
uint k_starts_from(const uint i) { return VKP_AT(uint, k_directory_entry(i)) >> i % 32; }

// The last segment that starts at or before element i. The step doubles until it is too long.
uint k_search_segment(uint segment, uint step, const uint i) {
    bool grows = true;
    [[dont_unroll]] while (step > 0) {
        bool fits = mix(false, k_start_of(segment + step) <= i, step < uint(k_segments) - segment);
        segment += mix(0u, step, fits);
        grows = grows && fits;
        step = mix(step / 2, step * 2, grows);
    }
    return segment;
}

uint k_segment_in(const uvec2 entry, const uint i) {
    uint counted = (entry.y & ~k_has_empties) + bitCount(entry.x & ((2u << i % 32) - 2));
    return k_search_segment(min(counted, max(uint(k_segments), 1u) - 1), entry.y / k_has_empties, i);
}
#else
#input k_reciprocal  these two divide by the width
#input k_reciprocal_shift
#input k_row_starts  a bit at each multiple of the width

uint k_start_of(const uint segment) { return min(min(segment, uint(k_segments)) * uint(k_width), uint(k_capacity)); }
uvec2 k_entry_of(const uint i) { return uvec2(0); }

uint k_segment_in(const uvec2 entry, const uint i) {
    uint high, low;
    umulExtended(2 * i, k_reciprocal, high, low);
    return high >> k_reciprocal_shift;
}

uint k_starts_from(const uint i) {
    uint into = i - k_segment_in(uvec2(0), i) * uint(k_width);
    uint gap = mix(uint(k_width) - into, 0u, into == 0);
    return mix(0u, k_row_starts << gap % 32, gap < 32);
}
#endif

// A stage may take these two steps apart, to have the loads of several elements in flight.
uint k_segment_of(const uint i) { return k_segment_in(k_entry_of(i), i); }

// How many of a segment's elements lie below k_count.
uint k_length_of(const uint segment) {
    uint end = min(k_start_of(segment + 1), uint(k_count));
    return end - min(end, k_start_of(segment));
}
