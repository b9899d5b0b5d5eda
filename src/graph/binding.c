#include "base/views.h"
#include "graph/draft.h"

#include <inttypes.h>

vkp_result vkpi_require_features(const vkpi_draft *draft, vkpi_features features, const char *label,
                                 const char *purpose) {
    vkpi_features missing = features & ~draft->profile->features;
    VKPI_REQUIRE(missing == 0, VKP_ERROR_FEATURE,
                 "%s (%s) needs the Vulkan feature %s, which is not enabled", label, purpose,
                 vkpi_feature_name(missing));
    return VKP_OK;
}

vkp_result vkpi_require_countable(const vkpi_draft *draft, uint64_t count, uint32_t weight,
                                  const char *label, const char *things) {
    VKPI_REQUIRE(count <= VKP_MAX_COUNT_WITHOUT_INT64 / weight ||
                     vkpi_position_type(draft->profile) == VKP_U64,
                 VKP_ERROR_LIMIT,
                 "%s has %" PRIu64 " %s, past the limit of %" PRIu64 " without shaderInt64", label,
                 count, things, VKP_MAX_COUNT_WITHOUT_INT64 / weight);
    return VKP_OK;
}

vkp_result vkpi_require_32_bit_count(uint64_t count, const char *things) {
    VKPI_REQUIRE(count <= UINT64_C(1) << 31, VKP_ERROR_LIMIT,
                 "%" PRIu64 " %s pass the limit of 2^31", count, things);
    return VKP_OK;
}

vkp_result vkpi_require_type(const vkpi_draft *draft, vkp_type type, const char *label,
                             uint32_t flags) {
    const char *wanted = NULL;
    if (vkp_type_size(type) == 0 || (vkpi_type_is_record(type) && !(flags & VKPI_RECORDS)) ||
        (type == VKP_MAT4 && !(flags & VKPI_MATRIX)))
        wanted = "a scalar or vector type";
    if ((flags & VKPI_NATIVE) && type == VKP_BF16)
        wanted = "a type that GLSL has, such as f32; a map converts bf16 to that and back";
    if ((flags & VKPI_SCALAR) && vkp_type_components(type) != 1)
        wanted = "a scalar type";
    if ((flags & VKPI_INTEGER) && !vkp_type_is_integer(type))
        wanted = "an integer type";
    if ((flags & VKPI_WIDE) && (vkpi_scalar_size(type) < 4 || !vkp_type_is_integer(type)))
        wanted = "a 32- or 64-bit integer type";
    VKPI_REQUIRE(!wanted, VKP_ERROR_TYPE, "%s is %s, but must have %s", label, vkp_type_name(type),
                 wanted);
    vkpi_features features = vkpi_type_features(type);
    return features ? vkpi_require_features(draft, features, label, vkp_type_name(type)) : VKP_OK;
}

vkp_result vkpi_require_same_type(vkp_type type, const char *label, vkp_type other,
                                  const char *other_label) {
    VKPI_REQUIRE(type == other, VKP_ERROR_TYPE,
                 "%s is %s (%u bytes), but must have the type of %s, %s (%u bytes)", label,
                 vkp_type_name(type), vkp_type_size(type), other_label, vkp_type_name(other),
                 vkp_type_size(other));
    return VKP_OK;
}

vkp_result vkpi_require_positions(const vkpi_port *port, const char *label, uint64_t count) {
    VKPI_REQUIRE(vkpi_scalar_size(port->type) != 4 ||
                     count <= (vkp_type_is_signed(port->type) ? INT32_MAX : UINT32_MAX),
                 VKP_ERROR_TYPE, "%s is %s, too narrow for %" PRIu64 " elements", label,
                 vkp_type_name(port->type), count);
    return VKP_OK;
}

static bool may_share_place(const vkpi_port *a, const vkpi_port *b, uint32_t common_flags) {
    bool allowed =
        (common_flags & VKPI_ANY_PLACE) ||
        ((common_flags & (VKPI_IN_PLACE | VKPI_IN_SECOND_PLACE)) && !(common_flags & VKPI_WRITES));
    return (common_flags & VKPI_OPAQUE) ||
           (allowed && a->address == b->address && a->stride == b->stride);
}

/* The port is already in its place after the others. */
static vkp_result add_port(vkpi_draft *draft, const char *label, uint32_t flags,
                           const vkpi_port **added) {
    const vkpi_port *port = &draft->ports[draft->port_count];
    for (uint32_t i = 0; i < draft->port_count; i++) {
        if (!(port->writes || draft->ports[i].writes) ||
            !vkpi_ports_overlap(port, &draft->ports[i]))
            continue;
        VKPI_REQUIRE(may_share_place(port, &draft->ports[i], flags & draft->rules[i].flags),
                     VKP_ERROR_OVERLAP, "%s overlaps %s", label, draft->rules[i].label);
        draft->in_place = true;
    }
    draft->rules[draft->port_count].label = label;
    draft->rules[draft->port_count++].flags = flags;
    *added = port;
    return VKP_OK;
}

vkp_result vkpi_bind(vkpi_draft *draft, vkpi_role role, const vkp_view *view, const char *label,
                     uint32_t flags, uint64_t length, const vkpi_port **port) {
    *port = &vkpi_no_port;
    if ((flags & VKPI_OPTIONAL) && !vkpi_view_is_given(view))
        return VKP_OK;
    VKPI_TRY(vkpi_view_check(view, label));
    if (!(flags & VKPI_OPAQUE))
        VKPI_TRY(vkpi_require_type(draft, view->type, label, flags));
    length = length == VKPI_WHOLE ? view->count : length;
    VKPI_REQUIRE(view->count == length || (view->count > length && !(flags & VKPI_EXACT)),
                 VKP_ERROR_VIEW, "%s has %" PRIu64 " elements, but needs %" PRIu64, label,
                 view->count, length);
    if (!(flags & VKPI_OPAQUE))
        VKPI_TRY(vkpi_require_countable(draft, length, 1, label, "elements"));
    draft->ports[draft->port_count] =
        (vkpi_port){.address = vkpi_view_address(view),
                    .count = length,
                    .stride = vkpi_view_stride(view),
                    .type = view->type,
                    .role = (uint8_t)role,
                    .writes = (flags & VKPI_WRITES) != 0,
                    .by_element = (flags & VKPI_BY_ELEMENT) != 0,
                    .overwrites = (flags & VKPI_BY_ELEMENT) && (flags & VKPI_WRITES)};
    return add_port(draft, label, flags, port);
}

vkp_result vkpi_bind_value(vkpi_draft *draft, vkpi_role role, const vkp_value *value,
                           const char *label, uint32_t flags, vkp_type type,
                           const vkpi_port **port) {
    *port = &vkpi_no_port;
    if (!vkpi_value_is_given(value)) {
        VKPI_REQUIRE(flags & VKPI_OPTIONAL, VKP_ERROR_ARGUMENT, "%s is not given", label);
        return VKP_OK;
    }
    VKPI_TRY(vkpi_bind(draft, role, &value->source, label, flags | VKPI_OPTIONAL, 1, port));
    if (vkpi_is_given(*port))
        VKPI_TRY(vkpi_require_same_type((*port)->type, label, value->type, "its value"));
    VKPI_TRY(vkpi_require_type(draft, value->type, label, flags));
    VKPI_REQUIRE(type == 0 || value->type == type, VKP_ERROR_TYPE, "%s is %s, but must be %s",
                 label, vkp_type_name(value->type), vkp_type_name(type));
    if (vkpi_is_given(*port))
        return VKP_OK;
    VKPI_REQUIRE(vkp_type_size(value->type) <= VKPI_PATTERN_SIZE || value->type == VKP_MAT4,
                 VKP_ERROR_LIMIT, "%s is a constant of more than %d bytes; read it from a view",
                 label, VKPI_PATTERN_SIZE);
    /* The constant gets its real place when the node is made. */
    draft->ports[draft->port_count] =
        (vkpi_port){.type = value->type, .role = (uint8_t)role, .constant_at = 1};
    memcpy(draft->rules[draft->port_count].constant, value->bits, sizeof value->bits);
    return add_port(draft, label, flags, port);
}

vkp_result vkpi_bind_named_values(vkpi_draft *draft, const vkp_named_value *values,
                                  uint32_t capacity, const char *taken) {
    for (const vkp_named_value *named = values; named < values + capacity && named->name; named++) {
        const vkpi_port *port;
        VKPI_TRY(vkpi_add_symbol(&draft->code, VKPI_VALUE_SYMBOL, named->name, named->value.type,
                                 taken));
        VKPI_TRY(vkpi_bind_value(draft, VKPI_NAMED_VALUE, &named->value, named->name, VKPI_MATRIX,
                                 0, &port));
    }
    return VKP_OK;
}

vkp_result vkpi_bind_positions(vkpi_draft *draft, vkpi_role role, const vkp_view *view,
                               const char *label, uint64_t length, uint64_t largest) {
    const vkpi_port *port;
    VKPI_TRY(vkpi_bind(draft, role, view, label, VKPI_OPTIONAL_POSITIONS, length, &port));
    return vkpi_require_positions(port, label, largest);
}

uint64_t vkpi_lower_capacity(uint64_t capacity, const vkp_view *view, uint64_t spare) {
    return vkpi_view_is_given(view) ? vkpi_min(capacity, view->count - vkpi_min(view->count, spare))
                                    : capacity;
}

vkp_result vkpi_bind_count(vkpi_draft *draft, const vkp_view *count, uint64_t length) {
    const vkpi_port *port;
    VKPI_TRY(vkpi_require_countable(draft, length, 1, "the member", "elements"));
    draft->length = length;
    return vkpi_bind(draft, VKPI_COUNT, count, "count", VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE, 1,
                     &port);
}
