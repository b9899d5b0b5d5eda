/* Runs: finds each stretch of equal neighbours. Keys are equal as in sort: -0 equals +0, and all
 * NaNs are equal. To reduce or scan by key, give offsets and found to that member as its segments'
 * offsets and count.
 * merger.h describes the three functions, and the fields name and count. */
#ifndef VKPRIM_RUNS_H
#define VKPRIM_RUNS_H

#include <vkprim/fusion.h>
#include <vkprim/merger.h>

VKP_BEGIN_DECLS

typedef struct vkp_runs_desc {
    vkp_view keys; /* any scalar type */
    /* At least one of these four, overlapping no input. The shortest of the first three gives the
     * capacity: past it the first runs are kept and VKP_ERROR_CAPACITY is reported. */
    /* Each run's first key. Of the keys' type, or with a map the type to compare by. */
    vkp_view output;
    /* 32- or 64-bit integers, like the next two. */
    vkp_view lengths;
    /* Where each run starts, and then where the last one ends: one more than there are runs. */
    vkp_view offsets;
    /* One element: how many runs were written, so never above the capacity. */
    vkp_view found;
    vkp_fusion fusion; /* of the keys */
    vkp_type key_type; /* what a map yields; required with one, unless output says it */
    vkp_view count;
    const char *name;
} vkp_runs_desc;

VKP_API vkp_result vkp_merger_add_runs(vkp_merger *merger, const vkp_runs_desc *desc);
VKP_API vkp_result vkp_merger_set_runs(vkp_merger *merger, uint32_t member,
                                       const vkp_runs_desc *desc);
VKP_API vkp_result vkp_runs(vkp_context *context, const vkp_runs_desc *desc);

VKP_END_DECLS

#endif
