/* Expand: repeats each element by its count, in order. The work is shared out by the outputs,
 * however uneven the counts are. merger.h describes the three functions, and the fields name and
 * count. */
#ifndef VKPRIM_EXPAND_H
#define VKPRIM_EXPAND_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_expand_desc {
    /* Any type, as long as counts; records only without fusion. Optional without output. */
    vkp_view input;
    /* Any integer type; at most 2^31. A negative one is taken as 0, and is reported as
     * VKP_ERROR_NEGATIVE_COUNT. */
    vkp_view counts;
    /* At least one of these three, overlapping no input. The shortest gives the capacity, which may
     * be up to 2^31: past it the first ones are kept and VKP_ERROR_CAPACITY is reported. */
    /* Of the input's type, or with a map any scalar or vector type. */
    vkp_view output;
    /* 32- or 64-bit integers: each copy's position in the input, and its number among the copies of
     * that element. */
    vkp_view sources;
    vkp_view ranks;
    /* Optional, one 32- or 64-bit integer: how many were written, so never above the capacity. */
    vkp_view written;
    vkp_fusion fusion; /* of the input */
    vkp_view count;    /* of the input and the counts */
    const char *name;
} vkp_expand_desc;

VKP_API vkp_result vkp_merger_add_expand(vkp_merger *merger, const vkp_expand_desc *desc);
VKP_API vkp_result vkp_merger_set_expand(vkp_merger *merger, uint32_t member,
                                         const vkp_expand_desc *desc);
VKP_API vkp_result vkp_expand(vkp_context *context, const vkp_expand_desc *desc);

VKP_END_DECLS

#endif
