// Finds the segment of any element below k_count, which this lowers to the last segment's end. The
// first segment starts at 0, and positions have 32 bits.
//
// With offsets, stages/segment_directory.glsl has made an entry for each 32 elements. Its first word has a
// bit for each element that starts a segment. Its second is the segment of its first element, with
// k_has_empties if counting those bits would miss an empty segment.
#input $offsets
#input k_count
#include "parts/segments.glsl"
#define K_LOWER_COUNT k_count = min(k_count, Position(k_start_of(uint(k_segments))))
#define K_SEGMENT_OF(i) Position(k_segment_of(uint(i)))
#define K_POSITION_IN_SEGMENT(i) (uint(i) - k_start_of(k_segment_of(uint(i))))

#if ${offsets.given}
#input k_directory
const uint k_has_empties = 1u << 31;

uint k_start_of(const uint segment) { return mix(uint(k_boundary(Position(segment))), 0u, segment == 0); }
Address k_directory_entry(const uint i) { return vkp_skip(k_directory, Position(i / 32), 8); }
uvec2 k_entry_of(const uint i) { return vkp_load_2_words(k_directory_entry(i)).xy; }
bool k_starts_segment(const uint i) { return (VKP_AT(uint, k_directory_entry(i)) >> i % 32 & 1) != 0; }

// The last segment that starts at or before element i. The step doubles until it is too long.
uint k_search_segment(uint segment, uint step, const uint i) {
    bool grows = true;
    [[dont_unroll]] while (step > 0) {
        bool fits = mix(false, k_boundary(Position(segment) + step) <= i, step < uint(k_segments) - segment);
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
uint k_start_of(const uint segment) { return uint(k_boundary(Position(segment))); }
bool k_starts_segment(const uint i) { return i % uint(k_width) == 0; }
uvec2 k_entry_of(const uint i) { return uvec2(0); }
uint k_segment_in(const uvec2 entry, const uint i) { return i / uint(k_width); }
#endif

// A stage may take these two steps apart, to have the loads of several elements in flight.
uint k_segment_of(const uint i) { return k_segment_in(k_entry_of(i), i); }

// How many of a segment's elements lie below k_count.
uint k_length_of(const uint segment) {
    return vkp_tile_length(min(Position(k_start_of(segment + 1)), k_count), Position(k_start_of(segment)), 1u << 31);
}
