/* A node while its descriptor is being checked. Binding a view checks it and adds it as a port,
 * which is all that the checks for overlaps and the scheduler need to know. */
#ifndef VKPI_GRAPH_DRAFT_H
#define VKPI_GRAPH_DRAFT_H

#include "base/numbers.h"
#include "base/types.h"
#include "graph/node.h"
#include "tuning/profile.h"

enum {
    VKPI_MAX_PORTS = 40
};

/* What a port was bound with. */
typedef struct vkpi_binding_rules {
    const char *label;
    uint32_t flags;
    uint64_t constant[8];
} vkpi_binding_rules;

struct vkpi_draft {
    const vkpi_profile *profile;
    vkpi_registry *codes;
    vkpi_code_draft code;
    uint64_t length; /* these seven become the node's */
    uint64_t fault_positions;
    uint64_t settings[VKPI_SETTINGS_WORDS];
    vkpi_operator op;
    vkpi_segments segments;
    bool in_place;
    uint32_t variant;
    uint32_t port_count;
    vkpi_port ports[VKPI_MAX_PORTS];
    vkpi_binding_rules rules[VKPI_MAX_PORTS];
};

/* Checks the descriptor and makes its node. name may be null. */
vkp_result vkpi_make_node(vkpi_draft *draft, const vkpi_primitive *primitive, const void *desc,
                          const char *name, vkpi_node **node);

#define VKPI_KEEP_SETTINGS(draft, variable)                                                        \
    do {                                                                                           \
        _Static_assert(sizeof(variable) <= sizeof((draft)->settings), "the settings do not fit");  \
        memcpy((draft)->settings, &(variable), sizeof(variable));                                  \
    } while (0)

static inline void vkpi_may_fault_below(vkpi_draft *draft, uint64_t position) {
    draft->fault_positions = vkpi_max(draft->fault_positions, position + 1);
}

/* Binding, in graph/binding.c. */

enum {
    VKPI_WRITES = 1 << 0,
    VKPI_OPTIONAL = 1 << 1,
    VKPI_EXACT = 1 << 2,   /* it may not be longer than the length that is asked for */
    VKPI_RECORDS = 1 << 3, /* it may be VKP_BYTES too, beside scalars and vectors */
    VKPI_SCALAR = 1 << 4,
    VKPI_INTEGER = 1 << 5,
    VKPI_WIDE = 1 << 6, /* its scalar has 32 or 64 bits */
    VKPI_BY_ELEMENT = 1 << 7,
    /* Views with one of these in common may be the same elements, if at most one is written. */
    VKPI_IN_PLACE = 1 << 8,
    VKPI_IN_SECOND_PLACE = 1 << 9,
    VKPI_ANY_PLACE = 1 << 10, /* likewise, but both may be written */
    VKPI_OPAQUE = 1 << 11, /* no shader of vkprim's touches it, so any type and overlap will do */
    VKPI_MATRIX = 1 << 12, /* it may be VKP_MAT4 too */
    VKPI_NATIVE = 1 << 13, /* GLSL must have the type, which rules out bf16 */
    VKPI_INDEX_TYPE = VKPI_SCALAR | VKPI_INTEGER,
    VKPI_OPTIONAL_POSITIONS = VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE
};

#define VKPI_WHOLE UINT64_MAX

/* label names the view in messages. Unless length is VKPI_WHOLE, the view must have that many
 * elements, and the port has no more. port is set to vkpi_no_port if an optional view is missing.
 */
vkp_result vkpi_bind(vkpi_draft *draft, vkpi_role role, const vkp_view *view, const char *label,
                     uint32_t flags, uint64_t length, const vkpi_port **port);

/* type is the one that is required, or 0 for any. */
vkp_result vkpi_bind_value(vkpi_draft *draft, vkpi_role role, const vkp_value *value,
                           const char *label, uint32_t flags, vkp_type type,
                           const vkpi_port **port);

/* Binds the values up to the capacity or the first null name. taken is as for vkpi_add_symbol. */
vkp_result vkpi_bind_named_values(vkpi_draft *draft, const vkp_named_value *values,
                                  uint32_t capacity, const char *taken);

/* Sets the node's length, and binds the optional count on the device that lowers it. */
vkp_result vkpi_bind_count(vkpi_draft *draft, const vkp_view *count, uint64_t length);

/* Binds an optional output of integers, which must be wide enough for the numbers up to largest. */
vkp_result vkpi_bind_positions(vkpi_draft *draft, vkpi_role role, const vkp_view *view,
                               const char *label, uint64_t length, uint64_t largest);

/* Lowers a capacity to what an optional output holds beside its spare elements. */
uint64_t vkpi_lower_capacity(uint64_t capacity, const vkp_view *view, uint64_t spare);

/* For the stages that keep their positions in 32 bits. */
vkp_result vkpi_require_32_bit_count(uint64_t count, const char *things);

/* Fails for more than 32-bit positions allow, if the device has no others. Each of the things takes
 * `weight` positions. */
vkp_result vkpi_require_countable(const vkpi_draft *draft, uint64_t count, uint32_t weight,
                                  const char *label, const char *things);

vkp_result vkpi_require_features(const vkpi_draft *draft, vkpi_features features, const char *label,
                                 const char *purpose);
vkp_result vkpi_require_type(const vkpi_draft *draft, vkp_type type, const char *label,
                             uint32_t flags);
vkp_result vkpi_require_same_type(vkp_type type, const char *label, vkp_type other,
                                  const char *other_label);

/* Fails if the port's integers cannot hold each position below count. */
vkp_result vkpi_require_positions(const vkpi_port *port, const char *label, uint64_t count);

#endif
