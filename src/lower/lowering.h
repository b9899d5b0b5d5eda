/* How a primitive turns its node into stages. A stage is one pass over the data: a template with
 * its inputs, which make the stage's kind, some arguments, and a number of workgroups. Whatever
 * depends on a size, an address or a value must be an argument, so that changing it compiles
 * nothing. All names and texts that are passed here must be static. */
#ifndef VKPI_LOWER_LOWERING_H
#define VKPI_LOWER_LOWERING_H

#include "base/numbers.h"
#include "base/types.h"
#include "compile/kind.h"
#include "graph/node.h"

/* The most workgroups in a stage, and in a dispatch. */
#define VKPI_MAX_GROUPS (UINT32_C(1) << 31)

enum {
    VKPI_SCRATCH_ALIGNMENT = 16
};

/* Each stage runs after the one before it. One without workgroups only keeps its kind in the
 * shader, so that other sizes compile nothing. */
typedef struct vkpi_stage {
    const vkpi_kind *kind;
    uint32_t groups;
    uint32_t counter_words;
    uint32_t arguments_at; /* in the lowering's arguments */
    uint32_t arguments_size;
} vkpi_stage;

struct vkpi_lowering {
    const vkpi_profile *profile;
    const vkpi_policy *policy;
    vkpi_registry *kinds;
    vkpi_text arguments; /* of all nodes since the caller cleared it */

    /* These describe the node that is being lowered. */
    const vkpi_node *node;
    VKPI_ARRAY(vkpi_stage) stages;
    uint64_t scratch_size;

    /* These describe its stage that has begun. */
    vkpi_kind_head head;
    vkpi_inputs inputs;
    size_t stage_arguments_at;
};

void vkpi_lowering_init(vkpi_lowering *l, const vkpi_profile *profile, vkpi_registry *kinds);
void vkpi_lowering_destroy(vkpi_lowering *l);

/* Replaces the stages and the scratch size by the node's. */
vkp_result vkpi_lower(vkpi_lowering *l, const vkpi_node *node);

/* A view of scratch, which starts as garbage and lasts for all the node's stages. */
vkpi_port vkpi_take_scratch(vkpi_lowering *l, vkp_type type, uint64_t count);

/* For vkpi_kind_needs.family. */
enum {
    VKPI_SMALL_SORTS = 1,
    VKPI_SORT_MOVES,
    VKPI_GATHER_GROUPING,
    VKPI_GATHER_RESTORING
};

/* name is that of the template in shaders/stages/. Its inputs are then set in l->inputs. */
void vkpi_begin_stage(vkpi_lowering *l, const char *name, uint32_t workgroup_size);

/* The counters start as zeros, and the stage must leave them fit for its next run. */
vkp_result vkpi_end_stage(vkpi_lowering *l, uint64_t groups, uint64_t counter_words);

static inline void vkpi_use_shared_words(vkpi_lowering *l, uint32_t words) {
    l->head.needs.workgroup.shared_words = words;
}

/* How many of the wanted times a thread may run the node's code, given that it may have loops. */
static inline uint32_t vkpi_affordable_steps(const vkpi_lowering *l, uint32_t wanted) {
    bool is_limited = l->policy->looping_steps != 0 && l->node->code && l->node->code->has_loops;
    return is_limited ? vkpi_min32(wanted, l->policy->looping_steps) : wanted;
}

/* Arguments, in lower/arguments.c. The template sees each as a global with that name. */

void vkpi_pass_word(vkpi_lowering *l, const char *name, uint32_t word);
void vkpi_pass_position(vkpi_lowering *l, const char *name, uint64_t position);
void vkpi_pass_view(vkpi_lowering *l, const char *name, const vkpi_port *view);
void vkpi_pass_value(vkpi_lowering *l, const char *name, const vkpi_port *value);
void vkpi_pass_constant(vkpi_lowering *l, const char *name, vkp_type type, const void *bytes);

/* As k_count: the length, lowered to the integer on the device if there is one. */
void vkpi_pass_count(vkpi_lowering *l, uint64_t length, const vkpi_port *on_device);

/* The global is the value's address. A constant there is repeated up to 32 bytes, and aligned to
 * 16. A value that was not given is zeros. */
void vkpi_pass_value_address(vkpi_lowering *l, const char *name, const vkpi_port *value);

/* The bytes at that address that hold whole copies of the value. */
uint32_t vkpi_pattern_size(const vkpi_port *value);

/* Lets the stage call the node's code, if it has any, and passes that its named views and values.
 */
void vkpi_pass_code(vkpi_lowering *l);

#endif
