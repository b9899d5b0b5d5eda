/* Finds the earlier accesses that an access conflicts with, without comparing it with all of them.
 */
#ifndef VKPI_GRAPH_ACCESS_TREE_H
#define VKPI_GRAPH_ACCESS_TREE_H

#include "graph/schedule.h"

typedef struct vkpi_leaf {
    uint64_t key;
    uint32_t access;
} vkpi_leaf;

#define VKPI_NO_ONE_CHAIN UINT32_MAX

/* Each is indexed by vkpi_access.writes, and describes the leaves below that are marked so far. */
typedef struct vkpi_tree_node {
    vkpi_footprint cover[2]; /* of all leaves below */
    uint32_t over[2];        /* the level at which the latest is over */
    uint32_t chain[2];       /* that all those latest ones belong to */
} vkpi_tree_node;

typedef struct vkpi_access_tree {
    const vkpi_access *accesses;
    vkpi_leaf *leaves;
    vkpi_leaf *spare; /* as many again, for sorting */
    size_t leaf_count;
    size_t first_leaf; /* node n has the children 2n and 2n + 1 */
    vkpi_tree_node *nodes;
    uint32_t *node_of_access; /* 0 for one that conflicts with nothing */
} vkpi_access_tree;

/* It has no leaves if nothing conflicts. It must be destroyed whatever the result. */
vkp_result vkpi_make_access_tree(vkpi_access_tree *t, const vkpi_host *host,
                                 const vkpi_access *accesses, size_t count);
void vkpi_destroy_access_tree(vkpi_access_tree *t, const vkpi_host *host);

void vkpi_mark_access(vkpi_access_tree *t, size_t access, uint32_t over, uint32_t chain);
void vkpi_unmark_accesses(vkpi_access_tree *t);

/* Moves the task's start past the marked writes, or reads, that overlap the footprint. */
void vkpi_delay_past(const vkpi_access_tree *t, const vkpi_footprint *footprint, bool writes,
                     vkpi_task *task);

#endif
