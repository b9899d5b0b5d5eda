/* Accesses are sorted by address and become the leaves of a binary tree. Each node has, for reads
 * and for writes, a footprint that covers its leaves and the level at which the latest of those
 * scheduled so far is over. A search skips each subtree that cannot overlap or cannot delay. */
#include "merge/schedule.h"

#include "base/numbers.h"

#include <stdlib.h>

typedef struct leaf {
    uint64_t begin;
    uint64_t end;
    uint32_t member;
    uint8_t access;
    bool writes;
} leaf;

typedef struct node {
    vkpi_footprint cover[2]; /* both are indexed by vkpi_access.writes */
    uint32_t over[2];
} node;

typedef struct tree {
    leaf *leaves;
    size_t leaf_count;
    size_t first_leaf; /* node n has the children 2n and 2n + 1 */
    node *nodes;
    uint32_t *first_access;   /* of each member, among all */
    uint32_t *node_of_access; /* 0 for one that overlaps nothing */
} tree;

static void collect_leaves(tree *t, const vkpi_members *members) {
    for (uint32_t m = 0; m < members->list.count; m++) {
        const vkpi_member *member = members->list.items[m];
        t->first_access[m] = (uint32_t)t->leaf_count;
        for (uint32_t i = 0; i < member->access_count; i++) {
            const vkpi_access *access = &vkpi_member_accesses(member)[i];
            t->leaves[t->leaf_count++] = (leaf){access->footprint.begin, access->footprint.end, m,
                                                (uint8_t)i, access->writes};
        }
    }
}

static int compare_leaves(const void *a, const void *b) {
    uint64_t x = ((const leaf *)a)->begin;
    uint64_t y = ((const leaf *)b)->begin;
    return (x > y) - (x < y);
}

/* For many leaves qsort would take most of a build's time, so those get a radix sort, over the bits
 * in which their addresses differ. The array has room for twice as many. */
static void sort_leaves(leaf *leaves, size_t count) {
    enum {
        DIGIT_BITS = 11,
        DIGITS = 1 << DIGIT_BITS
    };
    if (count < DIGITS) {
        qsort(leaves, count, sizeof *leaves, compare_leaves);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= leaves[i].begin ^ leaves[0].begin;
    leaf *from = leaves;
    while (differing != 0) {
        int shift = __builtin_ctzll(differing);
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        leaf *to = from == leaves ? leaves + count : leaves;
        uint32_t next[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i].begin >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[next[(from[i].begin >> shift) % DIGITS]++] = from[i];
        from = to;
    }
    memmove(leaves, from, count * sizeof *leaves);
}

/* Most accesses lie in a run of overlapping ones that nobody writes, or that one member has. */
static void drop_harmless_leaves(tree *t) {
    size_t kept = 0;
    for (size_t first = 0, next; first < t->leaf_count; first = next) {
        uint64_t end = t->leaves[first].begin + 1;
        bool written = false;
        bool shared = false;
        for (next = first; next < t->leaf_count && t->leaves[next].begin < end; next++) {
            end = vkpi_max(end, t->leaves[next].end);
            written = written || t->leaves[next].writes;
            shared = shared || t->leaves[next].member != t->leaves[first].member;
        }
        if (written && shared) {
            memmove(t->leaves + kept, t->leaves + first, (next - first) * sizeof *t->leaves);
            kept += next - first;
        }
    }
    t->leaf_count = kept;
}

static void link_nodes(tree *t, const vkpi_members *members) {
    for (size_t i = 0; i < t->leaf_count; i++) {
        const leaf *l = &t->leaves[i];
        const vkpi_access *access =
            &vkpi_member_accesses(members->list.items[l->member])[l->access];
        t->nodes[t->first_leaf + i].cover[access->writes] = access->footprint;
        t->node_of_access[t->first_access[l->member] + l->access] = (uint32_t)(t->first_leaf + i);
    }
    for (size_t n = t->first_leaf - 1; n > 0; n--) {
        for (int writes = 0; writes < 2; writes++)
            t->nodes[n].cover[writes] = vkpi_footprint_union(&t->nodes[2 * n].cover[writes],
                                                             &t->nodes[2 * n + 1].cover[writes]);
    }
}

static void delay_past(const tree *t, const vkpi_footprint *footprint, bool writes,
                       vkpi_start *start) {
    size_t pending[64] = {1};
    for (size_t count = 1; count > 0;) {
        size_t n = pending[--count];
        if (t->nodes[n].over[writes] <= start->level ||
            !vkpi_footprints_overlap(&t->nodes[n].cover[writes], footprint))
            continue;
        if (n >= t->first_leaf) {
            *start = (vkpi_start){t->nodes[n].over[writes], t->leaves[n - t->first_leaf].member};
        } else {
            size_t later =
                2 * n + (t->nodes[2 * n + 1].over[writes] > t->nodes[2 * n].over[writes] ? 1 : 0);
            pending[count++] = later ^ 1;
            pending[count++] = later;
        }
    }
}

static vkpi_start schedule_member(tree *t, const vkpi_member *member, const uint32_t *own_nodes) {
    const vkpi_access *accesses = vkpi_member_accesses(member);
    vkpi_start start = {0};
    for (uint32_t i = 0; i < member->access_count; i++) {
        if (own_nodes[i] != 0)
            delay_past(t, &accesses[i].footprint, true, &start);
        if (own_nodes[i] != 0 && accesses[i].writes)
            delay_past(t, &accesses[i].footprint, false, &start);
    }
    uint32_t over = start.level + member->running_stages;
    for (uint32_t i = 0; i < member->access_count; i++) {
        for (size_t n = own_nodes[i]; n > 0 && t->nodes[n].over[accesses[i].writes] < over; n /= 2)
            t->nodes[n].over[accesses[i].writes] = over;
    }
    return start;
}

static vkp_result grow_tree(tree *t, const vkpi_members *members) {
    size_t access_count = members->access_count;
    t->first_access = vkpi_allocate(members->host, members->list.count * sizeof *t->first_access);
    t->leaves = vkpi_allocate(members->host, 2 * access_count * sizeof *t->leaves);
    t->node_of_access = vkpi_allocate(members->host, access_count * sizeof *t->node_of_access);
    if (!t->first_access || !t->leaves || !t->node_of_access)
        return VKPI_OUT_OF_MEMORY;
    collect_leaves(t, members);
    sort_leaves(t->leaves, t->leaf_count);
    drop_harmless_leaves(t);
    t->first_leaf = vkpi_floor_power(2 * vkpi_max(t->leaf_count, 1) - 1);
    t->nodes = vkpi_allocate(members->host, 2 * t->first_leaf * sizeof *t->nodes);
    if (!t->nodes)
        return VKPI_OUT_OF_MEMORY;
    link_nodes(t, members);
    return VKP_OK;
}

vkp_result vkpi_schedule(const vkpi_members *members, vkpi_start *starts) {
    tree t = {0};
    vkp_result result = grow_tree(&t, members);
    for (size_t m = 0; result == VKP_OK && m < members->list.count; m++)
        starts[m] = t.leaf_count > 0 ? schedule_member(&t, members->list.items[m],
                                                       t.node_of_access + t.first_access[m])
                                     : (vkpi_start){0};
    vkpi_free(members->host, t.first_access);
    vkpi_free(members->host, t.leaves);
    vkpi_free(members->host, t.node_of_access);
    vkpi_free(members->host, t.nodes);
    return result;
}
