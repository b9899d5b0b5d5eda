/* Which elements each segment has. */
#ifndef SUPPORT_REFERENCE_SEGMENTS_H
#define SUPPORT_REFERENCE_SEGMENTS_H

#include "support/reference/input.h"

#include <vkprim/segments.h>

/* The positions first, first + step and so on, below end. */
typedef struct range {
    uint64_t first;
    uint64_t end;
    uint64_t step;
} range;

/* For an input of this length, and lowered by the device-side count. 1 without segments. */
uint64_t segment_count(const vkp_segments *segments, uint64_t length);

/* Stops at the input's count. Reports bad offsets to in. */
range segment_range(const vkp_segments *segments, uint64_t segment, fused_input *in);

/* The same for the primitives whose offsets must start at 0. */
range anchored_range(const vkp_segments *segments, uint64_t segment, fused_input *in);

/* The position to report for element i of r. */
uint64_t position_in(const vkp_segments *segments, range r, uint64_t i);

#endif
