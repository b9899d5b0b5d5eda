/* All that the merger knows of a member: plain data in one allocation, which never changes. */
#ifndef VKPI_MERGE_MEMBER_H
#define VKPI_MERGE_MEMBER_H

#include "base/footprint.h"
#include "glsl/kinds.h"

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
    uint32_t arguments_at;
    uint32_t arguments_size;
} vkpi_stage;

typedef struct vkpi_access {
    vkpi_footprint footprint;
    bool writes;
} vkpi_access;

typedef struct vkpi_member {
    const char *primitive;
    uint64_t size;
    uint64_t scratch_size;
    uint64_t fault_positions; /* above any that it can report; 0 if it reports none */
    uint32_t stage_count;
    uint32_t running_stages;
    uint32_t access_count;
    uint32_t name_at; /* from the member's start; the name ends the allocation */
    vkpi_stage stages[];
} vkpi_member;

static inline const vkpi_access *vkpi_member_accesses(const vkpi_member *member) {
    return (const vkpi_access *)(member->stages + member->stage_count);
}

static inline const char *vkpi_member_arguments(const vkpi_member *member) {
    return (const char *)(vkpi_member_accesses(member) + member->access_count);
}

static inline const char *vkpi_member_name(const vkpi_member *member) {
    return (const char *)member + member->name_at;
}

vkp_result vkpi_member_copy(const vkpi_host *host, const vkpi_member *member, vkpi_member **copy);

typedef enum vkpi_hazard {
    VKPI_NO_HAZARD,
    VKPI_READ_AFTER_WRITE,
    VKPI_WRITE_AFTER_WRITE,
    VKPI_WRITE_AFTER_READ
} vkpi_hazard;

vkpi_hazard vkpi_hazard_between(const vkpi_member *earlier, const vkpi_member *later);

typedef struct vkpi_member_title {
    char text[320];
} vkpi_member_title;

/* "member 3 (reduce)", with its name if it has one. Control characters become question marks. */
vkpi_member_title vkpi_title_of(uint32_t index, const char *primitive, const char *name);
vkpi_member_title vkpi_member_title_of(uint32_t index, const vkpi_member *member);

#endif
