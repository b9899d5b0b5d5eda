/* The inputs of shaders/program/prelude.glsl, and the shared memory that it declares. */
#ifndef VKPI_GLSL_PRELUDE_H
#define VKPI_GLSL_PRELUDE_H

#include "glsl/inputs.h"
#include "tuning/profile.h"

typedef struct vkpi_workgroup {
    uint32_t size;
    uint32_t shared_words;     /* of vkp_shared */
    uint32_t collective_words; /* of the largest value in a workgroup reduction or scan */
    uint32_t shuffles_by_gap;  /* whatever the policy says, if the device can */
} vkpi_workgroup;

void vkpi_set_prelude(vkpi_inputs *inputs, const vkpi_profile *profile,
                      const vkpi_workgroup *workgroup);

/* What any stage may have in vkp_shared, whatever else joins its program. */
uint32_t vkpi_shared_words_limit(const vkpi_profile *profile, uint32_t workgroup_size);

#endif
