/* A merger's temporaries. Until it is built, each has addresses that no device uses, so that its
 * views can be sliced, checked and scheduled like any others. */
#ifndef VKPI_GRAPH_TEMPORARIES_H
#define VKPI_GRAPH_TEMPORARIES_H

#include "graph/node.h"

/* Such addresses have this top byte. Those of a member's own scratch have the other. */
#define VKPI_TEMPORARY_SPACE (UINT64_C(0x7E) << 56)
#define VKPI_SCRATCH_SPACE (UINT64_C(0x7D) << 56)

static inline bool vkpi_is_in_space(uint64_t address, uint64_t space) {
    return address >> 56 == space >> 56;
}

static inline bool vkpi_is_temporary(const vkpi_port *port) {
    return vkpi_is_in_space(port->address, VKPI_TEMPORARY_SPACE);
}

typedef struct vkpi_temporary {
    uint64_t base;
    uint64_t size;
} vkpi_temporary;

/* Sorted by base. */
typedef struct vkpi_temporaries {
    vkpi_temporary *items;
    size_t count;
    size_t capacity;
} vkpi_temporaries;

vkp_result vkpi_add_temporary(const vkpi_host *host, vkpi_temporaries *list, uint64_t size,
                              uint64_t *base);
void vkpi_remove_temporary(vkpi_temporaries *list, uint64_t base);

/* The index of the one that has this address or ends at it, or the number of temporaries. */
size_t vkpi_find_temporary(const vkpi_temporaries *list, uint64_t address);

/* Fails if the node uses a temporary that is not in the list. */
vkp_result vkpi_check_temporaries(const vkpi_temporaries *list, const vkpi_node *node);

#endif
