/* Segments divide a member's input into parts that are each treated alone. */
#ifndef VKPRIM_SEGMENTS_H
#define VKPRIM_SEGMENTS_H

#include <vkprim/fusion.h>

VKP_BEGIN_DECLS

/* The most elements that map, scan, sort and top-k take with segments. */
#define VKP_MAX_SEGMENTED_COUNT (UINT64_C(1) << 31)

/* Give a width or offsets, and with either any of the rest. Map, scan and sort leave the outputs
 * past the last segment alone. */
typedef struct vkp_segments {
    /* Rows of this many elements; the last may be shorter. */
    uint64_t width;
    /* Segments + 1 integer boundaries, as in CSR. If they fall or pass the input's end, the outputs
     * are unspecified and VKP_ERROR_OFFSETS is reported. Except in reduce and bit count, so it is
     * if they do not start at 0. */
    vkp_view offsets;
    /* One 32- or 64-bit integer on the device, which lowers the number of segments. The outputs of
     * the other segments are left alone, and their offsets are not read. */
    vkp_view count;

    /* These three are for reduce and bit count, and need a width. */
    /* Elements from the start of one row to that of the next, if that is more than the width. */
    uint64_t pitch;
    /* The segments are the columns of those rows: width of them for each matrix. */
    bool columns;
    /* With columns: the rows of each of several matrices, which follow each other; the last may
     * have fewer. 0 means that there is one matrix. */
    uint64_t height;

    /* Argmin, argmax and sort count positions from the segment's start; in a column, by rows. */
    bool local_positions;

    /* These three are for the map. Each operand has an element for each segment. */
    vkp_operand operands[VKP_MAX_OPERANDS];
    const char *position; /* a name for the element's position within its segment, typed as i */
    const char *number;   /* a name for its segment's number, typed as i */
} vkp_segments;

VKP_END_DECLS

#endif
