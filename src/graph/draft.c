#include "graph/draft.h"

enum {
    MAX_NAME_LENGTH = 256
};

static bool is_constant(const vkpi_port *port) {
    return port->constant_at != 0;
}

static size_t constant_size(const vkpi_port *port) {
    return is_constant(port) ? (size_t)vkpi_align(vkp_type_size(port->type), 8) : 0;
}

/* A count on the device, or the lack of one, makes no other kind. */
static uint64_t kind_of(const vkpi_draft *draft, const vkpi_node *node) {
    uint64_t words[4 + VKPI_MAX_PORTS] = {(uintptr_t)node->primitive, (uintptr_t)node->code,
                                          (uint64_t)node->op.op << 32 | node->op.type,
                                          (uint64_t)draft->variant << 1 | node->op.commutes};
    uint32_t count = 4;
    VKPI_FOR_PORTS(port, draft) {
        if (port->role != VKPI_COUNT && port->role != VKPI_SEGMENT_COUNT)
            words[count++] = (uint64_t)port->role << 32 | port->type;
    }
    return vkpi_short_hash(words, count * sizeof *words);
}

/* A kernel's views are its first ports. */
static void mark_walked_views(vkpi_draft *draft, vkpi_walks walks) {
    for (uint32_t i = 0; walks.walked >> i != 0; i++) {
        draft->ports[i].by_element =
            (walks.walked >> i & 1) && draft->ports[i].count >= draft->length;
        draft->ports[i].overwrites = (walks.overwritten >> i & 1) != 0;
    }
}

static vkp_result finish(vkpi_draft *draft, const vkpi_primitive *primitive, const char *name,
                         vkpi_node **made) {
    const vkpi_code *code;
    VKPI_TRY(vkpi_finish_code(&draft->code, draft->codes, &code));
    if (code && code->has_indices)
        vkpi_may_fault_below(draft, draft->length);
    if (code)
        mark_walked_views(draft, code->walks);
    size_t name_length = name ? vkpi_length_up_to(name, MAX_NAME_LENGTH) : 0;
    size_t segments_at = sizeof(vkpi_node) + draft->port_count * sizeof(vkpi_port);
    size_t segments_size = draft->variant & VKPI_HAS_SEGMENTS ? sizeof draft->segments : 0;
    size_t constants_at = segments_at + segments_size;
    size_t name_at = constants_at;
    VKPI_FOR_PORTS(port, draft) {
        name_at += constant_size(port);
    }
    vkpi_node *node = vkpi_allocate(draft->codes->host, name_at + name_length + 1);
    if (!node)
        return VKPI_OUT_OF_MEMORY;
    *node = (vkpi_node){.primitive = primitive,
                        .code = code,
                        .length = draft->length,
                        .fault_positions = draft->fault_positions,
                        .settings = {draft->settings[0], draft->settings[1], draft->settings[2]},
                        .op = draft->op,
                        .variant = (uint8_t)draft->variant,
                        .in_place = draft->in_place,
                        .port_count = (uint16_t)draft->port_count,
                        .segments_at = (uint16_t)segments_at,
                        .name_at = (uint16_t)name_at};
    memcpy((char *)node + segments_at, &draft->segments, segments_size);
    node->kind = kind_of(draft, node);
    for (uint32_t i = 0; i < draft->port_count; i++) {
        node->ports[i] = draft->ports[i];
        if (!is_constant(&draft->ports[i]))
            continue;
        node->ports[i].constant_at = (uint16_t)constants_at;
        memcpy((char *)node + constants_at, draft->rules[i].constant,
               constant_size(&draft->ports[i]));
        constants_at += constant_size(&draft->ports[i]);
    }
    memcpy((char *)node + name_at, name ? name : "", name_length);
    *made = node;
    return VKP_OK;
}

vkp_result vkpi_make_node(vkpi_draft *draft, const vkpi_primitive *primitive, const void *desc,
                          const char *name, vkpi_node **node) {
    VKPI_REQUIRE_GIVEN(desc);
    vkpi_clear_code(&draft->code);
    draft->code.form.workgroup_size = draft->profile->policy.workgroup_size;
    draft->length = draft->fault_positions = 0;
    memset(draft->settings, 0, sizeof draft->settings);
    draft->op = (vkpi_operator){0};
    draft->segments = (vkpi_segments){.count = 1};
    draft->in_place = false;
    draft->variant = draft->port_count = 0;
    VKPI_TRY(primitive->describe(draft, desc));
    return finish(draft, primitive, name, node);
}
