/* The inputs of shaders/parts/segments.glsl and locating.glsl, and the stage that the latter needs.
 */
#ifndef VKPI_LOWER_SEGMENTS_H
#define VKPI_LOWER_SEGMENTS_H

#include "lower/lowering.h"

typedef struct vkpi_segmentation {
    vkpi_segments shape;
    uint64_t length; /* of the elements */
    const vkpi_port *offsets;
    const vkpi_port *count; /* of the segments, on the device */
    vkpi_port directory;
    bool is_trusted; /* an earlier stage made the offsets, all but the first */
} vkpi_segmentation;

/* Without segments, the node's elements are one row. */
vkpi_segmentation vkpi_segmentation_of(const vkpi_node *node);

/* Whether each element is in a segment, and arithmetic alone finds that. */
static inline bool vkpi_has_plain_rows(const vkpi_segmentation *s) {
    return !vkpi_is_given(s->offsets) && !vkpi_is_given(s->count);
}

/* For parts/segments.glsl. */
void vkpi_set_segments(vkpi_lowering *l, const vkpi_segmentation *s);

/* With offsets, adds the stage that checks them, and makes the directory of the elements below a
 * length and a count on the device. */
vkp_result vkpi_lower_directory(vkpi_lowering *l, vkpi_segmentation *s, uint64_t length,
                                const vkpi_port *count);

/* For parts/locating.glsl, after that stage. */
void vkpi_set_locating(vkpi_lowering *l, const vkpi_segmentation *s);

#endif
