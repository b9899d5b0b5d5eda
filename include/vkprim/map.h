/* Map: output[i] = an expression of element i. It also converts, copies and fills.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_MAP_H
#define VKPRIM_MAP_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>
#include <vkprim/segments.h>

VKP_BEGIN_DECLS

typedef struct vkp_map_desc {
    /* Optional with a map: without it and without operands, the output gives the length. */
    vkp_view input;
    /* At least as long as the input. It may be the input itself or an operand itself. */
    vkp_view output;
    vkp_segments segments; /* for what the map sees of them */
    vkp_fusion fusion;
    vkp_view count;
    const char *name;
} vkp_map_desc;

VKP_API vkp_result vkp_merger_add_map(vkp_merger *merger, const vkp_map_desc *desc);
VKP_API vkp_result vkp_merger_set_map(vkp_merger *merger, uint32_t member,
                                      const vkp_map_desc *desc);
VKP_API vkp_result vkp_map(vkp_context *context, const vkp_map_desc *desc);

VKP_END_DECLS

#endif
