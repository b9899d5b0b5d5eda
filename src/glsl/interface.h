/* The data that the host hands to generated shaders. program/table.glsl, program/arguments.glsl and
 * program/main.glsl read it, with the constants that glsl/program.c defines from these. */
#ifndef VKPI_GLSL_INTERFACE_H
#define VKPI_GLSL_INTERFACE_H

#include <stdint.h>

enum {
    VKPI_MAX_PUSH_SIZE = 256,
    VKPI_PUSH_HEADER_SIZE = 40,
    VKPI_TREE_FAN = 32,
    /* A count argument's flags, by bit. */
    VKPI_COUNT_IS_SIGNED = 62,
    VKPI_COUNT_IS_WIDE = 63
};

typedef struct vkpi_push {
    uint64_t table;
    uint64_t scratch;
    uint32_t tree;
    uint32_t records;
    uint32_t record_size;
    uint32_t groups;
    uint32_t depth;
    uint32_t top_count;
    uint32_t top[(VKPI_MAX_PUSH_SIZE - VKPI_PUSH_HEADER_SIZE) / 4];
} vkpi_push;

static inline uint32_t vkpi_top_capacity(uint32_t push_size) {
    return (push_size - VKPI_PUSH_HEADER_SIZE) / 4;
}

typedef enum vkpi_fault_code {
    VKPI_FAULT_OFFSETS, /* first, as bad offsets can also use up the loop budget */
    VKPI_FAULT_LOOP_BUDGET,
    VKPI_FAULT_INDEX,
    VKPI_FAULT_CAPACITY,
    VKPI_FAULT_COUNT
} vkpi_fault_code;

/* A table holds this header; then each member's fault slots; then, for each dispatch, the lower
 * levels of its offset tree, its stages' records and their counters. */
typedef struct vkpi_table_header {
    uint32_t inverted_faulty_member;
    uint32_t fault_blocks; /* for each member: VKPI_FAULT_COUNT slots for each 2^31 positions */
    uint32_t unused[6];
    uint64_t spare[4];
} vkpi_table_header;

/* Followed by the stage's arguments. */
typedef struct vkpi_record_header {
    uint32_t member_and_kind; /* member * VKP_MAX_KINDS + the kind's number in its program */
    uint32_t counters;        /* offset into the table */
    uint64_t scratch;         /* offset into the scratch */
} vkpi_record_header;

#endif
