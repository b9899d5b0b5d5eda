/* The stage that reduce, a parallel accumulate and a total bit count have in common. */
#ifndef VKPI_OPS_REDUCTION_H
#define VKPI_OPS_REDUCTION_H

#include "ops/operator.h"

#include <vkprim/reduce.h>

typedef struct vkpi_segments {
    uint64_t count; /* 1 without segments */
    uint64_t width;
    vkpi_span offsets;
} vkpi_segments;

vkp_result vkpi_bind_segments(vkpi_lowering *l, const vkp_segments *desc, uint64_t length,
                              vkpi_segments *segments);

typedef struct vkpi_reduction {
    const vkpi_source *source;
    const vkpi_operator *op;
    vkpi_segments segments;
    vkpi_span output; /* these three are optional */
    vkpi_span positions;
    vkpi_value init;
} vkpi_reduction;

/* The two halves of the stage, so that a caller can add GLSL before each. See vkpi_source_form. */
void vkpi_emit_reduction_source(vkpi_lowering *l, const vkpi_reduction *reduction,
                                const char *own_map);
vkp_result vkpi_end_reduction(vkpi_lowering *l, const vkpi_reduction *reduction);

/* A whole stage, for a caller that adds nothing. */
vkp_result vkpi_lower_reduction(vkpi_lowering *l, const vkpi_reduction *reduction);

#endif
