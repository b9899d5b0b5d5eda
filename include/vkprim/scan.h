/* Scan: each element's running result, in one pass and with the same bits on every run. A sum of
 * floats never falls at an element that is not negative, and never changes at a zero.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_SCAN_H
#define VKPRIM_SCAN_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>
#include <vkprim/segments.h>

VKP_BEGIN_DECLS

typedef struct vkp_scan_desc {
    vkp_view input; /* converted as for reduce */
    vkp_op op;      /* any but argmin and argmax */
    /* At least as long as the input. It may be the input itself, or have its address and stride. */
    vkp_view output;
    bool exclusive; /* leave each element out of its own result */
    vkp_value init; /* optional, of the accumulator's type (no struct): comes before element 0 */
    vkp_view total; /* optional, one element of the output's type: init and all elements */
    vkp_segments segments; /* each starts anew, from init; not with total */
    vkp_operator custom;   /* instead of op */
    vkp_accumulator accumulator;
    vkp_fusion fusion;
    vkp_view count;
    const char *name;
} vkp_scan_desc;

VKP_API vkp_result vkp_merger_add_scan(vkp_merger *merger, const vkp_scan_desc *desc);
VKP_API vkp_result vkp_merger_set_scan(vkp_merger *merger, uint32_t member,
                                       const vkp_scan_desc *desc);
VKP_API vkp_result vkp_scan(vkp_context *context, const vkp_scan_desc *desc);

VKP_END_DECLS

#endif
