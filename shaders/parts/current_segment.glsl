// The segment that a thread of a reduction is folding.
#input k_local_positions
#define K_SEGMENT_OF(i) k_segment
#define K_POSITION_IN_SEGMENT(i) (i - k_origin)
#define K_ENTER(value, i) k_enter(value, (i) - mix(Position(0), k_origin, k_local_positions != 0))

Position k_segment;
Position k_origin; // An element's position less its position in the segment.
