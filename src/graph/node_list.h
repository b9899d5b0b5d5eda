/* A merger's nodes, in the order in which they were added. */
#ifndef VKPI_GRAPH_NODE_LIST_H
#define VKPI_GRAPH_NODE_LIST_H

#include "graph/temporaries.h"

#include <vkprim/merger.h>

typedef struct vkpi_node_list {
    const vkpi_host *host;
    vkpi_node **items;
    size_t count;
    size_t capacity;
    uint64_t kinds[VKP_MAX_KINDS];
    uint32_t kind_uses[VKP_MAX_KINDS];
    uint32_t kind_count;
    vkpi_temporaries temporaries;
} vkpi_node_list;

vkp_result vkpi_require_member_count(uint64_t count);

/* Appends the node if index is the count. Otherwise it replaces one, which is returned in replaced
 * for the caller to free. On success the list owns the node, and on failure nothing changes. */
vkp_result vkpi_put_node(vkpi_node_list *list, uint32_t index, vkpi_node *node,
                         vkpi_node **replaced);

/* Appends copies of the nodes that another list, or this one, has now. They get temporaries of
 * their own. On failure nothing changes. */
vkp_result vkpi_append_nodes(vkpi_node_list *list, const vkpi_node_list *other);

void vkpi_truncate_nodes(vkpi_node_list *list, size_t count);

#endif
