/* Sort: a stable radix sort. -0 equals +0, and every NaN is larger than +inf.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_SORT_H
#define VKPRIM_SORT_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>
#include <vkprim/segments.h>

VKP_BEGIN_DECLS

#define VKP_MAX_SORT_COUNT (UINT64_C(1) << 31)

typedef struct vkp_sort_desc {
    vkp_view keys; /* any scalar type */
    /* Optional with values or positions, at the cost of more scratch. It may be keys itself. Of
     * the keys' type, or with a map the type to sort by. */
    vkp_view output;
    /* Optional pair of any one type: records that move with their keys. May be the same view. */
    vkp_view values;
    vkp_view output_values;
    /* Optional, instead of values: where each sorted key came from, as 32- or 64-bit integers. */
    vkp_view positions;
    bool descending;
    /* Compare only bit_count bits from first_bit up; 0 means all the rest. They are bits of the
     * key's rank: an unsigned key as it is, a signed one with its sign flipped. */
    uint32_t first_bit;
    uint32_t bit_count;
    vkp_segments segments; /* each is sorted alone */
    vkp_fusion fusion;     /* of the keys */
    vkp_type key_type;     /* what a map yields; required with one, unless output says it */
    vkp_view count;
    const char *name;
} vkp_sort_desc;

VKP_API vkp_result vkp_merger_add_sort(vkp_merger *merger, const vkp_sort_desc *desc);
VKP_API vkp_result vkp_merger_set_sort(vkp_merger *merger, uint32_t member,
                                       const vkp_sort_desc *desc);
VKP_API vkp_result vkp_sort(vkp_context *context, const vkp_sort_desc *desc);

VKP_END_DECLS

#endif
