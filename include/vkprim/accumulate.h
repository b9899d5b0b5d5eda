/* Accumulate: the strict left fold f(...f(f(init, x0), x1)..., xn-1).
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_ACCUMULATE_H
#define VKPRIM_ACCUMULATE_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_accumulate_desc {
    vkp_view input;
    vkp_value init; /* required, of the accumulator's type */
    /* Any but argmin and argmax. Each step computes in C's common type of the accumulator and the
     * element (f16 as f32), then converts to the accumulator's, where a float saturates as an
     * integer. A map yields that common type. */
    vkp_op op;
    /* Instead of op, any expression in a (the accumulator) and b (the next element). Integers
     * narrower than 32 bits arrive as int and f16 as float. */
    const char *step;
    /* One element. It may be the source of init, but must not overlap another input. */
    vkp_view output;
    vkp_accumulator accumulator;
    vkp_fusion fusion;
    vkp_view count;
    const char *name;
} vkp_accumulate_desc;

VKP_API vkp_result vkp_merger_add_accumulate(vkp_merger *merger, const vkp_accumulate_desc *desc);
VKP_API vkp_result vkp_merger_set_accumulate(vkp_merger *merger, uint32_t member,
                                             const vkp_accumulate_desc *desc);
VKP_API vkp_result vkp_accumulate(vkp_context *context, const vkp_accumulate_desc *desc);

VKP_END_DECLS

#endif
