/* Bit count: the set bits of integers at their own width, signed ones as two's complement.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_BIT_COUNT_H
#define VKPRIM_BIT_COUNT_H

#include <vkprim/merger.h>
#include <vkprim/reduce.h>

VKP_BEGIN_DECLS

typedef struct vkp_bit_count_desc {
    vkp_view input;
    /* At most one, of the input's type and length: count the bits of input ^ it or input & it. */
    vkp_view xor_with;
    vkp_view and_with;
    /* Exactly one of these. output: a count for each element, in any integer type with the
     * input's components; it may be the input itself. total: an integer for the whole input
     * or for each segment, a scalar or one for each component. It has 64 bits, or 32 where that
     * could hold all the bits. */
    vkp_view output;
    vkp_view total;
    vkp_segments segments;
    vkp_view count;
    const char *name;
} vkp_bit_count_desc;

VKP_API vkp_result vkp_merger_add_bit_count(vkp_merger *merger, const vkp_bit_count_desc *desc);
VKP_API vkp_result vkp_merger_set_bit_count(vkp_merger *merger, uint32_t member,
                                            const vkp_bit_count_desc *desc);
VKP_API vkp_result vkp_bit_count(vkp_context *context, const vkp_bit_count_desc *desc);

VKP_END_DECLS

#endif
