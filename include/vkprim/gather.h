/* Gather: output[i] = input[indices[i]], bit for bit, for records of any size.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_GATHER_H
#define VKPRIM_GATHER_H

#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_gather_desc {
    vkp_view input;
    vkp_view indices; /* any integer type */
    vkp_view output;  /* of the input's type, at least as long as indices, overlapping neither */
    /* What an index outside the input yields: a value of the input's type or its scalar; for
     * VKP_BYTES any value whose size divides the record's, repeated. Without it such an index
     * yields zero bytes and is reported as VKP_ERROR_INDEX. */
    vkp_value fill;
    /* Never take the three passes that speed up millions of random indices on a GPU, and so
     * need neither their scratch (under 3 bytes an index) nor their shader. */
    bool single_pass;
    vkp_view count;
    const char *name;
} vkp_gather_desc;

VKP_API vkp_result vkp_merger_add_gather(vkp_merger *merger, const vkp_gather_desc *desc);
VKP_API vkp_result vkp_merger_set_gather(vkp_merger *merger, uint32_t member,
                                         const vkp_gather_desc *desc);
VKP_API vkp_result vkp_gather(vkp_context *context, const vkp_gather_desc *desc);

VKP_END_DECLS

#endif
