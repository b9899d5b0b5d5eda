/* Reduce: combines all elements, or each segment, into one result.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_REDUCE_H
#define VKPRIM_REDUCE_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>
#include <vkprim/segments.h>

VKP_BEGIN_DECLS

typedef struct vkp_reduce_desc {
    /* Elements are converted to the accumulator's type first. Without a map, floats into an
     * integer are refused. So is an accumulator that cannot hold every element, for argmin and
     * argmax, and for min and max into an integer. */
    vkp_view input;
    vkp_op op;
    /* One element for each segment; more are left alone. Must not overlap an input. An empty
     * segment gives the identity, as does one whose elements are all past count. */
    vkp_view output;
    /* For argmin and argmax, beside or instead of output: the position in the whole input, or with
     * segments.local_positions in the segment, as a 32- or 64-bit integer with the accumulator's
     * components. All ones for no elements. */
    vkp_view positions;
    vkp_segments segments;
    vkp_operator custom; /* instead of op */
    vkp_accumulator accumulator;
    vkp_fusion fusion;
    vkp_view count;
    const char *name;
} vkp_reduce_desc;

VKP_API vkp_result vkp_merger_add_reduce(vkp_merger *merger, const vkp_reduce_desc *desc);
VKP_API vkp_result vkp_merger_set_reduce(vkp_merger *merger, uint32_t member,
                                         const vkp_reduce_desc *desc);
VKP_API vkp_result vkp_reduce(vkp_context *context, const vkp_reduce_desc *desc);

VKP_END_DECLS

#endif
