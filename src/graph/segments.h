/* Checks a member's segments. */
#ifndef VKPI_GRAPH_SEGMENTS_H
#define VKPI_GRAPH_SEGMENTS_H

#include "graph/draft.h"

#include <vkprim/segments.h>

/* A reduction's segments lie along a path, where each takes 32 positions. The path may be twice as
 * long as a view and the input besides. */
enum {
    VKPI_POSITIONS_OF_A_SEGMENT = 16
};

typedef enum vkpi_segment_use {
    VKPI_FOLDS_SEGMENTS,  /* it visits each segment, and so may skip elements */
    VKPI_LOCATES_SEGMENTS /* it visits each element, and asks for its segment */
} vkpi_segment_use;

/* Sets the draft's segments. The input comes before this, and a struct accumulator after. */
vkp_result vkpi_bind_segments(vkpi_draft *draft, const vkp_segments *desc, vkpi_segment_use use);

bool vkpi_segments_are_given(const vkp_segments *desc);

#endif
