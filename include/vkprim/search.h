/* Search: where each element of the input would go among sorted keys. Keys are ordered as in sort:
 * -0 equals +0, and every NaN is larger than +inf.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_SEARCH_H
#define VKPRIM_SEARCH_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_search_desc {
    /* Any scalar type; at most 2^31. If they are not sorted, each result is some position from 0 to
     * their number. */
    vkp_view keys;
    /* Optional, one 32- or 64-bit integer on the device, which lowers the number of keys. */
    vkp_view key_count;
    bool descending; /* the keys' order */
    /* What to look for: of the keys' type, or a map turns it into that. */
    vkp_view input;
    /* Either or both, 32- or 64-bit integers that overlap no input. lower is how many keys come
     * before the element, and upper also counts those that equal it. */
    vkp_view lower;
    vkp_view upper;
    vkp_fusion fusion; /* of the input */
    vkp_view count;    /* of the input */
    const char *name;
} vkp_search_desc;

VKP_API vkp_result vkp_merger_add_search(vkp_merger *merger, const vkp_search_desc *desc);
VKP_API vkp_result vkp_merger_set_search(vkp_merger *merger, uint32_t member,
                                         const vkp_search_desc *desc);
VKP_API vkp_result vkp_search(vkp_context *context, const vkp_search_desc *desc);

VKP_END_DECLS

#endif
