/* A merger's programs.
 *
 * The plain ones depend only on the set of the members' kinds, and can run any merger with that
 * set. The ones that run have additions: they may chain, and one of them may have the kinds of
 * passes and endings. The additions are settled when the merger is first built with that set. Later
 * plans make do with them, so that new sizes and addresses compile nothing. */
#ifndef VKPI_MERGE_REPERTOIRE_H
#define VKPI_MERGE_REPERTOIRE_H

#include "compile/program.h"
#include "glsl/layout.h"

typedef struct vkpi_kind_set {
    const vkpi_kind **items;
    size_t count;
    size_t capacity;
} vkpi_kind_set;

enum {
    VKPI_MAX_FUSED_KINDS = 16,
    VKPI_MAX_CHAINING_PROGRAMS = 64
};

typedef struct vkpi_additions {
    uint64_t chaining; /* a bit for each program */
    uint32_t fused_count;
    const vkpi_kind *fused[VKPI_MAX_FUSED_KINDS];
} vkpi_additions;

typedef struct vkpi_repertoire {
    vkpi_kind_set kinds;                     /* sorted, and so each plain program's are adjacent */
    VKPI_ARRAY(vkpi_program) plain_programs; /* these two correspond */
    VKPI_ARRAY(vkpi_program) programs;
    size_t home; /* the program that takes fused kinds; the number of programs if none does */
    const vkpi_kind *home_kinds[VKPI_KINDS_IN_A_PROGRAM];
    uint32_t most_fused_kinds;
    vkpi_additions additions;
    vkpi_additions worthwhile; /* those of them that are worth a compilation of their own */
    bool is_closed;            /* to more additions */
    bool is_settled;           /* and stays so */
} vkpi_repertoire;

/* The kind's index, or the size of the set. */
size_t vkpi_find_kind(const vkpi_kind_set *set, const vkpi_kind *kind);

/* Sorts the set. Unless the repertoire is closed and has just these kinds, it starts anew as plain.
 */
vkp_result vkpi_open_repertoire(vkpi_repertoire *r, const vkpi_host *host, vkpi_kind_set *kinds,
                                const vkpi_policy *policy, bool separate);

/* Closes it with these additions instead of its own. */
void vkpi_close_repertoire(vkpi_repertoire *r, const vkpi_additions *additions);

void vkpi_destroy_repertoire(vkpi_repertoire *r, const vkpi_host *host);

bool vkpi_additions_include(const vkpi_additions *all, const vkpi_additions *some);

static inline bool vkpi_may_chain(const vkpi_repertoire *r, size_t program) {
    return r->is_closed ? r->programs.items[program].chains : program < VKPI_MAX_CHAINING_PROGRAMS;
}

static inline bool vkpi_may_fuse(const vkpi_repertoire *r) {
    return r->home < r->programs.count && vkpi_may_chain(r, r->home);
}

/* The program must be one that may chain. */
void vkpi_admit_chains(vkpi_repertoire *r, size_t program, bool is_worthwhile);

/* Whether the home program has the fused kind, or could be given it. */
bool vkpi_admit_kind(vkpi_repertoire *r, const vkpi_kind *kind, bool is_worthwhile);

/* The program that has the kind. Its number there changes with each kind that is admitted. */
size_t vkpi_locate_kind(const vkpi_repertoire *r, const vkpi_kind *kind, uint32_t *number);

#endif
