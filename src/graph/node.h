/* A node is what a member means: what it reads and writes, and what it computes. It says nothing of
 * shaders or workgroups, which are chosen when the merger is built. It is plain data in one
 * allocation, and never changes. */
#ifndef VKPI_GRAPH_NODE_H
#define VKPI_GRAPH_NODE_H

#include "base/footprint.h"
#include "user/code.h"

/* What a view or a value is to its member. */
typedef enum vkpi_role {
    VKPI_INPUT,
    VKPI_INDICES, /* into the input */
    VKPI_OPERAND, /* the user's in order, and then the primitive's own, such as select's flags */
    VKPI_COUNT,
    VKPI_TARGETS, /* indices into the output */
    VKPI_OFFSETS,
    VKPI_SEGMENT_COUNT, /* or search's number of keys */
    VKPI_SEGMENT_OPERAND,
    VKPI_TABLE,   /* search's keys, or expand's counts */
    VKPI_INIT,    /* or gather's fill */
    VKPI_PAYLOAD, /* sort's values */
    VKPI_OUTPUT,
    VKPI_POSITIONS,
    VKPI_TOTAL, /* or select's number of elements */
    VKPI_CHOSEN,
    VKPI_OUTPUT_PAYLOAD, /* or another second output, such as runs' lengths */
    VKPI_NAMED_VIEW,     /* these two are in the order of the code's symbols */
    VKPI_NAMED_VALUE
} vkpi_role;

/* A checked view or value. Its type is 0 if it was not given. */
typedef struct vkpi_port {
    uint64_t address; /* 0 for a constant */
    uint64_t count;
    uint32_t stride;
    vkp_type type;
    uint16_t constant_at; /* where a constant's bytes are, from the start of the node */
    uint8_t role;
    bool writes;
    bool by_element; /* element i of the member touches only element i of the view */
    bool overwrites; /* it then sets that element without reading it */
} vkpi_port;

typedef struct vkpi_operator {
    vkp_op op;     /* VKP_OP_DEFAULT for the user's */
    vkp_type type; /* of the accumulator; 0 for the user's struct */
    bool commutes;
} vkpi_operator;

typedef struct vkpi_draft vkpi_draft;
typedef struct vkpi_lowering vkpi_lowering;
typedef struct vkpi_node vkpi_node;

/* Each file of ops/ defines one. */
typedef struct vkpi_primitive {
    const char *name;
    /* Checks a descriptor and turns it into a node, when the member is added. */
    vkp_result (*describe)(vkpi_draft *draft, const void *desc);
    /* Turns the node into stages, when the merger is built. */
    vkp_result (*lower)(vkpi_lowering *lowering, const vkpi_node *node);
} vkpi_primitive;

enum {
    VKPI_SETTINGS_WORDS = 3,
    VKPI_PATTERN_SIZE = 32 /* of the largest constant but a matrix */
};

enum {
    VKPI_HAS_SEGMENTS = 1,
    VKPI_HAS_COLUMNS = 2,
    VKPI_NAMES_POSITION = 4, /* the map takes these two after the segments' operands */
    VKPI_NAMES_NUMBER = 8,
    VKPI_FIRST_VARIANT = 16 /* the lowest flag that a primitive may define */
};

typedef struct vkpi_segments {
    uint64_t count;  /* before a count on the device lowers it; 1 without segments */
    uint64_t width;  /* 0 without segments, and with offsets */
    uint64_t pitch;  /* at least the width */
    uint64_t height; /* of a matrix, with columns */
    bool local_positions;
} vkpi_segments;

struct vkpi_node {
    const vkpi_primitive *primitive;
    const vkpi_code *code;    /* null without GLSL of the user's */
    uint64_t kind;            /* a hash that is equal for members of one kind */
    uint64_t length;          /* in elements, before a count on the device lowers it */
    uint64_t fault_positions; /* above any that it can report; 0 if it reports none */
    uint64_t settings[VKPI_SETTINGS_WORDS]; /* a small struct of the primitive's own */
    vkpi_operator op;
    uint8_t variant; /* flags of the primitive's own that change its shader */
    bool in_place;   /* an output is one of the inputs */
    uint16_t port_count;
    uint16_t segments_at; /* from the start of the node, if it has segments */
    uint16_t name_at;     /* from the start of the node; the name ends the allocation */
    vkpi_port ports[];
};

#define VKPI_FOR_PORTS(port, node)                                                                 \
    for (const vkpi_port *(port) = (node)->ports; (port) < (node)->ports + (node)->port_count;     \
         (port)++)

extern const vkpi_port vkpi_no_port;

/* The first port with that role, or vkpi_no_port. */
static inline const vkpi_port *vkpi_port_of(const vkpi_node *node, vkpi_role role) {
    VKPI_FOR_PORTS(port, node) {
        if (port->role == role)
            return port;
    }
    return &vkpi_no_port;
}

static inline bool vkpi_is_given(const vkpi_port *port) {
    return port->type != 0;
}

static inline vkpi_footprint vkpi_port_footprint(const vkpi_port *port) {
    return vkpi_footprint_of(port->address, port->count, vkp_type_size(port->type), port->stride);
}

bool vkpi_ports_overlap(const vkpi_port *a, const vkpi_port *b);

/* Whether element i of one is element i of the other. */
static inline bool vkpi_same_elements(const vkpi_port *a, const vkpi_port *b) {
    return a->address == b->address && a->stride == b->stride && a->type == b->type;
}

/* Copies the settings that VKPI_KEEP_SETTINGS was given. */
#define VKPI_READ_SETTINGS(node, variable) memcpy(&(variable), (node)->settings, sizeof(variable))

static inline vkpi_segments vkpi_segments_of(const vkpi_node *node) {
    vkpi_segments segments = {.count = 1};
    if (node->variant & VKPI_HAS_SEGMENTS)
        memcpy(&segments, (const char *)node + node->segments_at, sizeof segments);
    return segments;
}

static inline const char *vkpi_node_name(const vkpi_node *node) {
    return (const char *)node + node->name_at;
}

vkp_result vkpi_node_copy(const vkpi_host *host, const vkpi_node *node, vkpi_node **copy);

enum {
    VKPI_RANDOM_ACCESS_SIZE = 128 /* the bytes that one costs as much as */
};

/* About the bytes that one pass over its views moves. It errs on the high side. */
uint64_t vkpi_traffic_of(const vkpi_node *node);

typedef enum vkpi_hazard {
    VKPI_NO_HAZARD,
    VKPI_READ_AFTER_WRITE,
    VKPI_WRITE_AFTER_WRITE,
    VKPI_WRITE_AFTER_READ
} vkpi_hazard;

vkpi_hazard vkpi_hazard_between(const vkpi_node *earlier, const vkpi_node *later);

typedef struct vkpi_title {
    char text[320];
} vkpi_title;

/* "member 3 (reduce)", with its name if it has one. Control characters become question marks. */
vkpi_title vkpi_title_of(uint32_t index, const char *primitive, const char *name);
vkpi_title vkpi_node_title(uint32_t index, const vkpi_node *node);

static inline bool vkpi_op_finds_position(vkp_op op) {
    return op == VKP_OP_ARGMIN || op == VKP_OP_ARGMAX;
}

static inline bool vkpi_op_is_order(vkp_op op) {
    return op == VKP_OP_MIN || op == VKP_OP_MAX || vkpi_op_finds_position(op);
}

static inline bool vkpi_op_is_bitwise(vkp_op op) {
    return op == VKP_OP_AND || op == VKP_OP_OR || op == VKP_OP_XOR;
}

#endif
