#include "graph/wiring.h"

uint32_t vkpi_find_field(const vkpi_wiring *wiring, const vkpi_port *view) {
    for (uint32_t i = wiring->field_count; i-- > 0;) {
        if (vkpi_same_elements(wiring->fields[i].view, view))
            return i;
    }
    return wiring->field_count;
}

static bool add_wire(vkpi_wiring *wiring, uint32_t step, const vkpi_port *port, bool takes) {
    uint32_t field = takes ? vkpi_find_field(wiring, port) : wiring->field_count;
    if (field == VKPI_MAX_FIELDS)
        return false;
    if (field == wiring->field_count) {
        wiring->fields[wiring->field_count++] = (vkpi_field){port, takes};
        wiring->loads += takes ? 1 : 0;
    }
    wiring->wires[step][wiring->wire_counts[step]++] = (uint8_t)field;
    return true;
}

bool vkpi_wire(vkpi_wiring *wiring, const vkpi_node *const *nodes, uint32_t count) {
    bool fits = true;
    wiring->field_count = wiring->loads = 0;
    for (uint32_t step = 0; step < count; step++) {
        wiring->wire_counts[step] = 0;
        VKPI_FOR_PORTS(port, nodes[step]) {
            fits = fits && (!vkpi_takes_element(port) || add_wire(wiring, step, port, true));
        }
        VKPI_FOR_PORTS(port, nodes[step]) {
            fits =
                fits && (!port->by_element || !port->writes || add_wire(wiring, step, port, false));
        }
    }
    return fits;
}
