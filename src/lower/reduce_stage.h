/* The stages that reduce, a parallel accumulate and a total bit count have in common. They take the
 * node's source, operator, segments, init, output and positions. */
#ifndef VKPI_LOWER_REDUCE_STAGE_H
#define VKPI_LOWER_REDUCE_STAGE_H

#include "lower/pass.h"
#include "lower/source.h"

/* A file of shaders/values/, and what sets its inputs. Zeroed, it is the map or a conversion. */
typedef struct vkpi_values {
    const char *file;
    void (*set)(vkpi_lowering *l);
} vkpi_values;

vkp_result vkpi_lower_reduction(vkpi_lowering *l, const vkpi_values *values);

static inline vkp_result vkpi_lower_reduce_stage(vkpi_lowering *l, const vkpi_node *node) {
    (void)node;
    return vkpi_lower_reduction(l, &(vkpi_values){0});
}

/* The stage of a pass with folds. */
vkp_result vkpi_lower_fed_reduce_stage(vkpi_lowering *l);

/* The most partials that an ending can fold. */
static inline uint32_t vkpi_most_partials(const vkpi_policy *policy) {
    return policy->partials_per_thread * policy->workgroup_size;
}

/* Like vkpi_lower, for the stage that folds the partials which these folds left in a member's
 * scratch. */
vkp_result vkpi_lower_ending(vkpi_lowering *l, const vkpi_step *folds, uint32_t count,
                             uint32_t member, uint32_t partials);

#endif
