#include "graph/node.h"

#include "base/numbers.h"

#include <stdio.h>

const vkpi_port vkpi_no_port = {0};

vkp_result vkpi_node_copy(const vkpi_host *host, const vkpi_node *node, vkpi_node **copy) {
    size_t size = node->name_at + strlen(vkpi_node_name(node)) + 1;
    *copy = vkpi_allocate(host, size);
    if (!*copy)
        return VKPI_OUT_OF_MEMORY;
    memcpy(*copy, node, size);
    return VKP_OK;
}

static uint64_t end_of(const vkpi_port *port) {
    return port->address + port->count * port->stride;
}

bool vkpi_ports_overlap(const vkpi_port *a, const vkpi_port *b) {
    if (a->address >= end_of(b) || b->address >= end_of(a))
        return false;
    vkpi_footprint first = vkpi_port_footprint(a);
    vkpi_footprint second = vkpi_port_footprint(b);
    return vkpi_footprints_overlap(&first, &second);
}

uint64_t vkpi_traffic_of(const vkpi_node *node) {
    uint64_t bytes = 0;
    VKPI_FOR_PORTS(port, node) {
        bool is_random = port->role == VKPI_INDICES || port->role == VKPI_TARGETS;
        uint64_t elements = port->writes || port->count <= 1 ? port->count : node->length;
        bytes += elements * (is_random ? VKPI_RANDOM_ACCESS_SIZE
                                       : vkpi_min32(port->stride, vkp_type_size(port->type) +
                                                                      VKPI_RANDOM_ACCESS_SIZE));
    }
    return bytes;
}

vkpi_hazard vkpi_hazard_between(const vkpi_node *earlier, const vkpi_node *later) {
    VKPI_FOR_PORTS(a, earlier) {
        VKPI_FOR_PORTS(b, later) {
            if (!(a->writes || b->writes) || !vkpi_ports_overlap(a, b))
                continue;
            if (!a->writes)
                return VKPI_WRITE_AFTER_READ;
            return b->writes ? VKPI_WRITE_AFTER_WRITE : VKPI_READ_AFTER_WRITE;
        }
    }
    return VKPI_NO_HAZARD;
}

vkpi_title vkpi_title_of(uint32_t index, const char *primitive, const char *name) {
    vkpi_title title;
    if (name && *name)
        (void)snprintf(title.text, sizeof title.text, "member %u (%s \"%.256s\")", index, primitive,
                       name);
    else
        (void)snprintf(title.text, sizeof title.text, "member %u (%s)", index, primitive);
    for (char *c = title.text; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7F')
            *c = '?';
    }
    return title;
}

vkpi_title vkpi_node_title(uint32_t index, const vkpi_node *node) {
    return vkpi_title_of(index, node->primitive->name, vkpi_node_name(node));
}
