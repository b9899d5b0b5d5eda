/* The accesses become the leaves of a binary tree, in an order that keeps similar ones together. A
 * search skips each subtree that cannot overlap or cannot delay. */
#include "graph/access_tree.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

static int compare_leaves(const void *a, const void *b) {
    const vkpi_leaf *x = a;
    const vkpi_leaf *y = b;
    return x->key != y->key ? (x->key > y->key) - (x->key < y->key)
                            : (x->access > y->access) - (x->access < y->access);
}

/* For many leaves qsort would take most of a build's time. Those get a radix sort, over the bits in
 * which their keys differ. */
static void sort_leaves(vkpi_leaf *leaves, vkpi_leaf *spare, size_t count) {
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
        differing |= leaves[i].key ^ leaves[0].key;
    vkpi_leaf *from = leaves;
    while (differing != 0) {
        uint32_t shift = vkpi_log2(differing & (~differing + 1));
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        vkpi_leaf *to = from == leaves ? spare : leaves;
        uint32_t next[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i].key >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[next[(from[i].key >> shift) % DIGITS]++] = from[i];
        from = to;
    }
    memmove(leaves, from, count * sizeof *leaves);
}

/* The columns of a matrix all span the same addresses, so in the order of their first bytes no
 * subtree could be skipped. They are ordered by stride and by column, after the solid ranges. */
static void group_columns(vkpi_access_tree *t, vkpi_leaf *run, size_t count) {
    uint64_t origin = run[0].key;
    for (size_t i = 0; i < count; i++) {
        const vkpi_footprint *footprint = &t->accesses[run[i].access].footprint;
        uint64_t offset = footprint->begin - origin;
        run[i].key = footprint->period == 0
                         ? offset >> 1
                         : UINT64_C(1) << 63 | (uint64_t)footprint->period << 31 |
                               offset % footprint->period % (1U << 31);
    }
    sort_leaves(run, t->spare, count);
}

/* Splits the leaves, which are sorted by address, into runs that overlap each other. Most runs are
 * dropped, because nobody writes them or only one task has them. */
static void keep_contested_runs(vkpi_access_tree *t) {
    size_t kept = 0;
    for (size_t first = 0, next; first < t->leaf_count; first = next) {
        uint64_t end = t->leaves[first].key + 1;
        uint32_t task = t->accesses[t->leaves[first].access].task;
        bool written = false;
        bool shared = false;
        bool strided = false;
        for (next = first; next < t->leaf_count && t->leaves[next].key < end; next++) {
            const vkpi_access *access = &t->accesses[t->leaves[next].access];
            end = vkpi_max(end, access->footprint.end);
            written = written || access->writes;
            shared = shared || access->task != task;
            strided = strided || access->footprint.period != 0;
        }
        if (!written || !shared)
            continue;
        memmove(t->leaves + kept, t->leaves + first, (next - first) * sizeof *t->leaves);
        if (strided)
            group_columns(t, t->leaves + kept, next - first);
        kept += next - first;
    }
    t->leaf_count = kept;
}

static void link_nodes(vkpi_access_tree *t) {
    for (size_t i = 0; i < t->leaf_count; i++) {
        const vkpi_access *access = &t->accesses[t->leaves[i].access];
        t->nodes[t->first_leaf + i].cover[access->writes] = access->footprint;
        t->node_of_access[t->leaves[i].access] = (uint32_t)(t->first_leaf + i);
    }
    for (size_t n = t->first_leaf - 1; n > 0; n--) {
        for (int writes = 0; writes < 2; writes++)
            t->nodes[n].cover[writes] = vkpi_footprint_union(&t->nodes[2 * n].cover[writes],
                                                             &t->nodes[2 * n + 1].cover[writes]);
    }
}

void vkpi_delay_past(const vkpi_access_tree *t, const vkpi_footprint *footprint, bool writes,
                     vkpi_task *task) {
    size_t pending[64] = {1};
    for (size_t count = 1; count > 0;) {
        size_t n = pending[--count];
        if (t->nodes[n].over[writes] <= task->start ||
            !vkpi_footprints_overlap(&t->nodes[n].cover[writes], footprint))
            continue;
        if (n >= t->first_leaf) {
            task->start = t->nodes[n].over[writes];
            task->blocker = t->accesses[t->leaves[n - t->first_leaf].access].task;
        } else {
            /* The later child goes first, since it may make the other one needless. */
            size_t later =
                2 * n + (t->nodes[2 * n + 1].over[writes] > t->nodes[2 * n].over[writes] ? 1 : 0);
            pending[count++] = later ^ 1;
            pending[count++] = later;
        }
    }
}

void vkpi_mark_access(vkpi_access_tree *t, size_t access, uint32_t over, uint32_t chain) {
    bool writes = t->accesses[access].writes;
    for (size_t n = t->node_of_access[access]; n > 0 && t->nodes[n].over[writes] <= over; n /= 2) {
        vkpi_tree_node *node = &t->nodes[n];
        bool ties = node->over[writes] == over;
        if (ties && (node->chain[writes] == chain || node->chain[writes] == VKPI_NO_ONE_CHAIN))
            return;
        node->chain[writes] = ties ? VKPI_NO_ONE_CHAIN : chain;
        node->over[writes] = over;
    }
}

void vkpi_unmark_accesses(vkpi_access_tree *t) {
    for (size_t n = 1; n < 2 * t->first_leaf; n++)
        t->nodes[n].over[0] = t->nodes[n].over[1] = 0;
}

vkp_result vkpi_make_access_tree(vkpi_access_tree *t, const vkpi_host *host,
                                 const vkpi_access *accesses, size_t count) {
    *t = (vkpi_access_tree){accesses, .leaves = vkpi_allocate(host, 2 * count * sizeof *t->leaves)};
    if (!t->leaves)
        return VKPI_OUT_OF_MEMORY;
    t->spare = t->leaves + count;
    for (; t->leaf_count < count; t->leaf_count++)
        t->leaves[t->leaf_count] =
            (vkpi_leaf){accesses[t->leaf_count].footprint.begin, (uint32_t)t->leaf_count};
    sort_leaves(t->leaves, t->spare, t->leaf_count);
    keep_contested_runs(t);
    if (t->leaf_count == 0)
        return VKP_OK;
    t->first_leaf = (size_t)vkpi_floor_power(2 * t->leaf_count - 1);
    t->nodes = vkpi_allocate(host, 2 * t->first_leaf * sizeof *t->nodes);
    t->node_of_access = vkpi_allocate(host, count * sizeof *t->node_of_access);
    if (!t->nodes || !t->node_of_access)
        return VKPI_OUT_OF_MEMORY;
    link_nodes(t);
    return VKP_OK;
}

void vkpi_destroy_access_tree(vkpi_access_tree *t, const vkpi_host *host) {
    vkpi_free(host, t->leaves);
    vkpi_free(host, t->node_of_access);
    vkpi_free(host, t->nodes);
}
