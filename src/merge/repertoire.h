/* A merger's programs.
 *
 * The plain ones depend only on the set of the members' kinds, and can run any merger with that
 * set. The ones that run may also chain, and one of them may have the kinds of passes and endings.
 * Those additions are settled when the set is first built. Later plans make do with them, so that
 * new sizes and addresses compile nothing. */
#ifndef VKPI_MERGE_REPERTOIRE_H
#define VKPI_MERGE_REPERTOIRE_H

#include "compile/program.h"
#include "glsl/layout.h"

typedef struct vkpi_kind_set {
    const vkpi_kind **items;
    size_t count;
    size_t capacity;
} vkpi_kind_set;

typedef struct vkpi_repertoire {
    vkpi_kind_set kinds;                     /* sorted, and so each plain program's are adjacent */
    VKPI_ARRAY(vkpi_program) plain_programs; /* these two correspond */
    VKPI_ARRAY(vkpi_program) programs;
    size_t home; /* the program that takes fused kinds; the number of programs if none does */
    const vkpi_kind *home_kinds[VKPI_KINDS_IN_A_PROGRAM];
    uint32_t most_home_kinds;
    bool is_settled;
} vkpi_repertoire;

/* The kind's index, or the size of the set. */
size_t vkpi_find_kind(const vkpi_kind_set *set, const vkpi_kind *kind);

/* Sorts the set. Unless the repertoire was settled for just these kinds, it starts anew as plain.
 */
vkp_result vkpi_open_repertoire(vkpi_repertoire *r, const vkpi_host *host, vkpi_kind_set *kinds,
                                const vkpi_policy *policy, bool separate);

/* Settles it without additions. */
void vkpi_keep_plain(vkpi_repertoire *r);

void vkpi_destroy_repertoire(vkpi_repertoire *r, const vkpi_host *host);

static inline bool vkpi_may_chain(const vkpi_repertoire *r, size_t program) {
    return !r->is_settled || r->programs.items[program].chains;
}

static inline bool vkpi_may_fuse(const vkpi_repertoire *r) {
    return r->home < r->programs.count && vkpi_may_chain(r, r->home);
}

/* Whether the home program has the fused kind, or could be given it. */
bool vkpi_admit_kind(vkpi_repertoire *r, const vkpi_kind *kind);

/* The program that has the kind. Its number there changes with each kind that is admitted. */
size_t vkpi_locate_kind(const vkpi_repertoire *r, const vkpi_kind *kind, uint32_t *number);

#endif
