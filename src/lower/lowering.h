/* How a primitive turns its node into stages. A stage is one pass over the data: a template with
 * its inputs, which make the stage's kind, some arguments, and a number of workgroups. Whatever
 * depends on a size, an address or a value must be an argument, so that changing it compiles
 * nothing. All names and texts that are passed here must be static. */
#ifndef VKPI_LOWER_LOWERING_H
#define VKPI_LOWER_LOWERING_H

#include "base/numbers.h"
#include "base/types.h"
#include "compile/kind.h"
#include "graph/passes.h"
#include "graph/schedule.h"

/* The most workgroups in a stage, and in a dispatch. */
#define VKPI_MAX_GROUPS (UINT32_C(1) << 31)

enum {
    VKPI_SCRATCH_ALIGNMENT = 16
};

/* Each stage runs after the one before it. One without workgroups only keeps its kind in the
 * shader, so that other sizes compile nothing. */
typedef struct vkpi_stage {
    const vkpi_kind *kind; /* null for the application's own commands */
    uint32_t groups;
    uint32_t counter_words;
    uint32_t microseconds; /* of the whole device; see tuning/pace.h */
    uint32_t arguments_at; /* in the lowering's arguments */
    uint32_t addresses_at; /* in its addresses */
    uint16_t arguments_size;
    uint16_t address_count;
    uint16_t launched_at; /* the offset of k_launched, or 0 unless the stage is tiled */
    uint8_t milliseconds; /* that it takes however idle the device is */
    bool is_light;        /* a workgroup's time is little more than that of its loads */
    bool has_result;      /* its template sets vkp_has_result */
    uint8_t phase;        /* it has the counters of the stage that many before it */
} vkpi_stage;

/* Where a stage's arguments have an address, which may not be the final one. */
typedef struct vkpi_address_site {
    uint32_t member; /* whose scratch it may point into */
    uint16_t offset;
    bool is_value; /* and no view or count */
} vkpi_address_site;

typedef struct vkpi_feed vkpi_feed;

struct vkpi_lowering {
    const vkpi_profile *profile;
    const vkpi_policy *policy;
    vkpi_registry *kinds;
    vkpi_text arguments; /* these two are of all nodes since the caller cleared them */
    VKPI_ARRAY(vkpi_address_site) addresses;

    /* These describe the node that is being lowered. */
    const vkpi_node *node;
    uint32_t member;
    VKPI_ARRAY(vkpi_stage) stages;
    uint64_t scratch_size;
    bool is_counted;         /* the device may find that it has far less to do */
    vkpi_pass_traits traits; /* a primitive sets these if its one stage can be part of a pass */
    vkpi_feed *feed;         /* null unless the stage leads a pass; see lower/pass.h */

    /* These describe its stage that has begun. */
    vkpi_kind_head head;
    vkpi_inputs inputs;
    vkpi_stage stage;
    uint64_t traffic; /* bytes, if it is not one pass over the node's views */
    uint32_t phases;
    uint32_t phase_at; /* the offset of k_phase */
};

void vkpi_lowering_init(vkpi_lowering *l, const vkpi_profile *profile, vkpi_registry *kinds);
void vkpi_lowering_destroy(vkpi_lowering *l);

void vkpi_clear_arguments(vkpi_lowering *l);

/* Replaces the stages, the scratch size and the traits by those of the member's node. */
vkp_result vkpi_lower(vkpi_lowering *l, const vkpi_node *node, uint32_t member);

/* The first part of that, which leaves no stages. */
void vkpi_begin_node(vkpi_lowering *l, const vkpi_node *node, uint32_t member);

/* A view of scratch, which starts as garbage and lasts for all the node's stages. */
vkpi_port vkpi_take_scratch(vkpi_lowering *l, vkp_type type, uint64_t count);

/* name is that of the template in shaders/stages/. Its inputs are then set in l->inputs. */
void vkpi_begin_stage(vkpi_lowering *l, const char *name, uint32_t workgroup_size);

/* The counters start as zeros, and the stage must leave them fit for its next run. */
vkp_result vkpi_end_stage(vkpi_lowering *l, uint64_t groups, uint64_t counter_words);

/* The same for a stage whose groups are tiles, and that has k_count. It also gets k_tile. If the
 * node is_counted, at most that many workgroups take the tiles in turn; 0 means no limit. */
vkp_result vkpi_end_tiled_stage(vkpi_lowering *l, uint32_t tile, uint64_t groups,
                                uint64_t counter_words, uint32_t counted_groups);

/* The usual case of that: a light stage without counters, of that many elements or units. */
static inline vkp_result vkpi_end_light_stage(vkpi_lowering *l, uint32_t tile, uint64_t length) {
    l->stage.is_light = true;
    return vkpi_end_tiled_stage(l, tile, vkpi_divide_up(length, tile), 0,
                                l->policy->counted_groups);
}

static inline void vkpi_use_shared_words(vkpi_lowering *l, uint32_t words) {
    l->head.needs.workgroup.shared_words = words;
}

/* How many of the wanted times a thread may run the node's code, given that it may have loops. */
static inline uint32_t vkpi_affordable_steps(const vkpi_lowering *l, uint32_t wanted) {
    bool is_limited = l->policy->looping_steps != 0 && l->node->code && l->node->code->has_loops;
    return is_limited ? vkpi_min32(wanted, l->policy->looping_steps) : wanted;
}

/* Phases, in lower/phases.c. */

/* Whether no workgroup may read what another wrote in the same dispatch. Templates see
 * VKP_ISOLATES.
 */
static inline bool vkpi_isolates(const vkpi_lowering *l) {
    return vkpi_has_quirk(l->profile, VKPI_MAY_REORDER_WORKGROUPS);
}

/* If so, the stage runs this many times, with k_phase from 0 to k_last_phase and barriers between.
 */
void vkpi_set_phases(vkpi_lowering *l, uint32_t phases);

/* The levels above the leaves. */
uint32_t vkpi_tree_height(uint64_t leaves, uint32_t fan_in);

/* For vkpi_end_stage. */
vkp_result vkpi_add_later_phases(vkpi_lowering *l);

/* Arguments, in lower/arguments.c. The template sees each as a global with that name. */

void vkpi_pass_word(vkpi_lowering *l, const char *name, uint32_t word);
void vkpi_pass_position(vkpi_lowering *l, const char *name, uint64_t position);
void vkpi_pass_address(vkpi_lowering *l, const char *name, const vkpi_port *view);
void vkpi_pass_view(vkpi_lowering *l, const char *name, const vkpi_port *view);
void vkpi_pass_value(vkpi_lowering *l, const char *name, const vkpi_port *value);
void vkpi_pass_constant(vkpi_lowering *l, const char *name, vkp_type type, const void *bytes);

/* Sets an input to the view's type, which is none if it is missing, and else also passes the view.
 */
void vkpi_set_optional_view(vkpi_lowering *l, const char *input, const char *name,
                            const vkpi_port *view);

/* The length, lowered to the integer on the device if there is one. */
void vkpi_pass_named_count(vkpi_lowering *l, const char *name, uint64_t length,
                           const vkpi_port *on_device);

static inline void vkpi_pass_count(vkpi_lowering *l, uint64_t length, const vkpi_port *on_device) {
    vkpi_pass_named_count(l, "k_count", length, on_device);
}

/* For parts/count_output.glsl. The output may be missing. */
void vkpi_pass_count_output(vkpi_lowering *l, const char *name, const vkpi_port *output);

/* The global is the value's address. A constant there is repeated up to 32 bytes, and aligned to
 * 16. A value that was not given is zeros. */
void vkpi_pass_value_address(vkpi_lowering *l, const char *name, const vkpi_port *value);

/* The bytes at that address that hold whole copies of the value. */
uint32_t vkpi_pattern_size(const vkpi_port *value);

/* Lets the stage call the node's code, if it has any, and passes that its named views and values.
 */
void vkpi_pass_code(vkpi_lowering *l);

/* Appends a copy of another stage's arguments after a member's index. Returns the offset of that.
 */
uint32_t vkpi_pass_step(vkpi_lowering *l, const vkpi_stage *step, uint32_t member);

/* Makes the stage's views and values at an address use a member's scratch instead. There each
 * workgroup has an element of its own, stride bytes after the one before. */
void vkpi_redirect(vkpi_lowering *l, const vkpi_stage *stage, uint64_t address, uint32_t member,
                   uint64_t scratch_offset, uint32_t stride);

#endif
