/* Scatter: output[indices[i]] = input[i]. Of equal indices the highest i wins.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_SCATTER_H
#define VKPRIM_SCATTER_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_scatter_desc {
    /* As long as indices, times the width if there is one. Optional with a map: "1" with VKP_OP_SUM
     * is a histogram. */
    vkp_view input;
    /* Exactly one of these. indices: any integer type. index: an integer expression in what a map
     * sees. An index outside the output is skipped and reported as VKP_ERROR_INDEX. */
    vkp_view indices;
    const char *index;
    /* Optional with indices: each names a row of this many elements of the output, for a row of the
     * input. Both then have whole rows, and at most 2^31 elements. count and faults go by elements.
     */
    uint64_t width;
    /* Of the input's type, unless there is a map or an operator. Overlaps no input. Without an
     * operator, elements that no index names keep their contents. */
    vkp_view output;
    /* A promise that no index repeats, which saves two passes and 4 bytes for each output. */
    bool unique;
    /* Sum, min or max, or for integers and, or or xor: each output element becomes the combination
     * of the elements sent to it, or the identity. Min and max of 64-bit integers need
     * shaderBufferInt64Atomics. Floats have the same bits on every run and every device;
     * docs/floats.md says how they are summed. At most 2^31 floats. */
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
