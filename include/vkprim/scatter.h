/* Scatter: output[indices[i]] = input[i]. Of equal indices the highest i wins.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_SCATTER_H
#define VKPRIM_SCATTER_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_scatter_desc {
    /* As long as indices. Optional with a map: "1" with VKP_OP_SUM is a histogram. */
    vkp_view input;
    /* Any integer type. One outside the output is skipped and reported as VKP_ERROR_INDEX. */
    vkp_view indices;
    /* Of the input's type, unless there is a map or an operator. Overlaps no input. Without an
     * operator, elements that no index names keep their contents. */
    vkp_view output;
    /* A promise that no index repeats, which saves two passes and 4 bytes for each output. */
    bool unique;
    /* Sum, min, max, and, or or xor of integers: each output element becomes the combination of
     * the elements sent to it, or the identity. 64-bit min and max need shaderBufferInt64Atomics.
     */
    vkp_op op;
    /* With an operator: start from the output's contents instead of the identity. */
    bool keep_output;
    /* Skip indices outside the output without reporting them. */
    bool ignore_outside;
    vkp_fusion fusion;
    vkp_view count;
    const char *name;
} vkp_scatter_desc;

VKP_API vkp_result vkp_merger_add_scatter(vkp_merger *merger, const vkp_scatter_desc *desc);
VKP_API vkp_result vkp_merger_set_scatter(vkp_merger *merger, uint32_t member,
                                          const vkp_scatter_desc *desc);
VKP_API vkp_result vkp_scatter(vkp_context *context, const vkp_scatter_desc *desc);

VKP_END_DECLS

#endif
