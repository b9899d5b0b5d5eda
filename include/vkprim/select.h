/* Select: keeps the chosen elements, or their positions, in order.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_SELECT_H
#define VKPRIM_SELECT_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_select_desc {
    /* Any type; records only with flags and without fusion. Optional if flags choose positions. */
    vkp_view input;
    /* Exactly one of these. flags: integers, nonzero to keep. where: a condition in what a map
     * sees, so x is the element before the map. */
    vkp_view flags;
    const char *where;
    /* Either or both, overlapping no input. The shorter is the capacity: past it the first ones
     * are kept and VKP_ERROR_CAPACITY is reported. output has the input's type, or with a map any
     * scalar or vector type; positions are 32- or 64-bit integers. */
    vkp_view output;
    vkp_view positions;
    /* Optional, one 32- or 64-bit integer: how many were written, so never above the capacity. */
    vkp_view selected;
    /* Optional, likewise: how many were chosen, which is the capacity that would have sufficed. */
    vkp_view chosen;
    vkp_fusion fusion;
    vkp_view count;
    const char *name;
} vkp_select_desc;

VKP_API vkp_result vkp_merger_add_select(vkp_merger *merger, const vkp_select_desc *desc);
VKP_API vkp_result vkp_merger_set_select(vkp_merger *merger, uint32_t member,
                                         const vkp_select_desc *desc);
VKP_API vkp_result vkp_select(vkp_context *context, const vkp_select_desc *desc);

VKP_END_DECLS

#endif
