/* Lowers several members to one stage. Each is a step that keeps the kind and the arguments of the
 * stage it would be alone. The stage around them loads what they walk and stores what they write.
 */
#ifndef VKPI_LOWER_PASS_H
#define VKPI_LOWER_PASS_H

#include "lower/lowering.h"

typedef struct vkpi_step {
    const vkpi_node *node;
    uint32_t member;
    vkpi_stage alone;
    vkpi_pass_traits traits;
} vkpi_step;

/* What the stage's source is made from. It leaves out a last member that leads the pass. */
struct vkpi_feed {
    const vkpi_step *steps;
    uint32_t step_count;
    vkpi_wiring wiring;
    bool has_leader;
    bool has_misfit; /* a view's elements are too narrow or too wide for the stage's packs */
};

/* Like vkpi_lower, for the last of the members. It leaves no stage if their types do not fit. */
vkp_result vkpi_lower_pass(vkpi_lowering *l, const vkpi_step *steps, uint32_t count);

/* Sets the list `steps` of shaders/program/kind.glsl, and `folds`. wiring may be null. Returns the
 * words of the folds' states. */
uint32_t vkpi_set_steps(vkpi_lowering *l, const vkpi_step *steps, uint32_t count,
                        const vkpi_wiring *wiring);

const char *vkpi_field_name(uint32_t field);

/* The bytes that the pass loads for an element. */
uint32_t vkpi_loaded_size(const vkpi_feed *feed);

#endif
