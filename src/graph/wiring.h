/* How the members of a pass hand element i to each other. Each view that is loaded, and each time
 * that one is written, is a field of the pass's element. */
#ifndef VKPI_GRAPH_WIRING_H
#define VKPI_GRAPH_WIRING_H

#include "graph/node.h"

enum {
    VKPI_MAX_STEPS = 8,
    VKPI_MAX_FIELDS = 16
};

typedef struct vkpi_field {
    const vkpi_port *view;
    bool is_loaded;
} vkpi_field;

typedef struct vkpi_wiring {
    vkpi_field fields[VKPI_MAX_FIELDS];
    uint32_t field_count;
    uint32_t loads;
    /* For each member, the fields that it takes and then those that it gives, in the order of its
     * ports. A kernel may do both with each of its views. */
    uint8_t wires[VKPI_MAX_STEPS][2 * VKP_MAX_KERNEL_VIEWS];
    uint8_t wire_counts[VKPI_MAX_STEPS];
} vkpi_wiring;

static inline bool vkpi_takes_element(const vkpi_port *port) {
    return port->by_element && !port->overwrites;
}

/* Returns false if there would be too many fields. */
bool vkpi_wire(vkpi_wiring *wiring, const vkpi_node *const *nodes, uint32_t count);

/* The latest field that holds the view's element, or the number of fields. */
uint32_t vkpi_find_field(const vkpi_wiring *wiring, const vkpi_port *view);

#endif
