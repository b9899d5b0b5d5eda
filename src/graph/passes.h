/* Finds the members that can run as one pass, in which a thread takes element i through all of
 * them. Members join if they walk a view in common, and one can move to the other's place in the
 * order. */
#ifndef VKPI_GRAPH_PASSES_H
#define VKPI_GRAPH_PASSES_H

#include "graph/node_list.h"
#include "graph/wiring.h"

typedef enum vkpi_pass_role {
    VKPI_RUNS_ALONE,
    VKPI_PRODUCES, /* element i of its outputs from element i of what it walks */
    VKPI_FOLDS,    /* all its elements into one result */
    VKPI_LEADS     /* it shapes the pass, ends it, and may compute an element more than once */
} vkpi_pass_role;

/* What lowering says of a member. Folds of different shapes would add floats in another order. */
typedef struct vkpi_pass_traits {
    uint8_t role;
    uint8_t pack; /* these three are a fold's */
    uint8_t largest_batch;
    uint8_t state_words;
} vkpi_pass_traits;

typedef enum vkpi_obstacle {
    VKPI_NO_OBSTACLE,
    VKPI_NOT_FUSABLE,
    VKPI_OTHER_LENGTH,
    VKPI_OTHER_ELEMENTS,
    VKPI_PASS_HAS_ENDED,
    VKPI_COMPUTED_TWICE,
    VKPI_OTHER_SHAPE,
    VKPI_PASS_IS_FULL,
    VKPI_MEMBER_BETWEEN,
    VKPI_NEEDS_A_SHADER,
    VKPI_OBSTACLE_COUNT
} vkpi_obstacle;

typedef struct vkpi_pass {
    uint32_t members[VKPI_MAX_STEPS]; /* in order */
    uint32_t count;                   /* 0 once it has become part of another */
    uint32_t place;                   /* it runs where this member of it stands in the order */
    uint8_t obstacle;                 /* if the merger runs its members one by one after all */
} vkpi_pass;

typedef struct vkpi_fusing {
    vkpi_pass_traits traits;
    uint32_t pass;  /* 1 + its index, or 0 */
    uint32_t rival; /* a member that it could not join, if there is an obstacle */
    uint8_t obstacle;
} vkpi_fusing;

typedef struct vkpi_passes {
    VKPI_ARRAY(vkpi_fusing) members; /* the caller sets their traits, and zeroes the rest */
    VKPI_ARRAY(vkpi_pass) list;
} vkpi_passes;

vkp_result vkpi_find_passes(vkpi_passes *passes, const vkpi_node_list *members);

/* What keeps these members, which are in order, from being one pass if nothing stood between them.
 */
vkpi_obstacle vkpi_obstacle_among(const vkpi_passes *passes, const vkpi_node_list *members,
                                  const uint32_t *indices, uint32_t count);

/* False if they would only share the reads of a short input, which saves next to nothing. */
bool vkpi_gain_by_fusion(const vkpi_node *a, const vkpi_node *b);

static inline vkpi_pass *vkpi_pass_of(const vkpi_passes *passes, uint32_t member) {
    uint32_t pass = passes->members.items[member].pass;
    return pass != 0 ? &passes->list.items[pass - 1] : NULL;
}

/* The members that run at a place in the order: none, the one that stands there, or a whole pass.
 */
static inline vkpi_pass vkpi_members_at(const vkpi_passes *passes, uint32_t place) {
    const vkpi_pass *pass = vkpi_pass_of(passes, place);
    if (pass && pass->place == place)
        return *pass;
    return (vkpi_pass){{place}, pass ? 0 : 1, place, VKPI_NO_OBSTACLE};
}

#endif
