/* Top-k: the k largest keys of the input or of each segment, best first. Among equal keys the
 * lowest position comes first. Keys are ordered as in sort: -0 equals +0, and every NaN is larger
 * than +inf. merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_TOP_K_H
#define VKPRIM_TOP_K_H

#include <vkprim/merger.h>
#include <vkprim/segments.h>

VKP_BEGIN_DECLS

typedef struct vkp_top_k_desc {
    vkp_view keys; /* any scalar type; at most 2^31 */
    /* At least 1, and at most the number of keys or the segments' width. */
    uint64_t k;
    bool smallest;
    /* Either or both, with k elements for each segment, overlapping no input. output has the keys'
     * type, or with a map the type to compare by. positions are 32- or 64-bit integers, and count
     * from the segment's start. If a segment has fewer than k keys, the rest of its positions are
     * all ones, and the rest of its keys the worst there is: the type's least (-inf), or with
     * smallest its greatest (NaN). */
    vkp_view output;
    vkp_view positions;
    vkp_segments segments;
    vkp_fusion fusion; /* of the keys */
    vkp_type key_type; /* what a map yields; required with one, unless output says it */
    vkp_view count;
    const char *name;
} vkp_top_k_desc;

VKP_API vkp_result vkp_merger_add_top_k(vkp_merger *merger, const vkp_top_k_desc *desc);
VKP_API vkp_result vkp_merger_set_top_k(vkp_merger *merger, uint32_t member,
                                        const vkp_top_k_desc *desc);
VKP_API vkp_result vkp_top_k(vkp_context *context, const vkp_top_k_desc *desc);

VKP_END_DECLS

#endif
