/* The stages of a sort of segments. Workgroups sort the short segments, and pieces of the long
 * ones. Then each pass merges pairs of those pieces. */
#ifndef VKPI_OPS_SORT_SEGMENTS_H
#define VKPI_OPS_SORT_SEGMENTS_H

#include "ops/sort_parts.h"

/* The source has segments, and nothing fused into it. */
vkp_result vkpi_lower_segmented_sort(vkpi_lowering *l, const vkpi_sort *s);

#endif
