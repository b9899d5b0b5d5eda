#include "base/views.h"
#include "ops/lowering.h"

#include <inttypes.h>

vkp_result vkpi_require_features(const vkpi_lowering *l, vkpi_features features, const char *role,
                                 const char *purpose) {
    vkpi_features missing = features & ~l->profile->features;
    VKPI_REQUIRE(missing == 0, VKP_ERROR_FEATURE,
                 "%s (%s) needs the Vulkan feature %s, which is not enabled", role, purpose,
                 vkpi_feature_name(missing));
    return VKP_OK;
}

vkp_result vkpi_require_type(const vkpi_lowering *l, vkp_type type, const char *role,
                             uint32_t flags) {
    const char *wanted = NULL;
    if (vkp_type_size(type) == 0 || (vkpi_type_is_record(type) && !(flags & VKPI_RECORDS)))
        wanted = "a scalar or vector type";
    if ((flags & VKPI_SCALAR) && vkp_type_components(type) != 1)
        wanted = "a scalar type";
    if ((flags & VKPI_INTEGER) && !vkp_type_is_integer(type))
        wanted = "an integer type";
    if ((flags & VKPI_WIDE) && (vkpi_scalar_size(type) < 4 || !vkp_type_is_integer(type)))
        wanted = "a 32- or 64-bit integer type";
    VKPI_REQUIRE(!wanted, VKP_ERROR_TYPE, "%s is %s, but must have %s", role, vkp_type_name(type),
                 wanted);
    vkpi_features features = vkpi_type_features(type);
    return features ? vkpi_require_features(l, features, role, vkp_type_name(type)) : VKP_OK;
}

vkp_result vkpi_require_same_type(const vkpi_span *span, const char *role, vkp_type type,
                                  const char *other_role) {
    VKPI_REQUIRE(span->type == type, VKP_ERROR_TYPE,
                 "%s is %s (%u bytes), but must have the type of %s, %s (%u bytes)", role,
                 vkp_type_name(span->type), vkp_type_size(span->type), other_role,
                 vkp_type_name(type), vkp_type_size(type));
    return VKP_OK;
}

vkp_result vkpi_require_positions(const vkpi_span *span, const char *role, uint64_t count) {
    VKPI_REQUIRE(vkpi_scalar_size(span->type) != 4 ||
                     count <= (vkp_type_is_signed(span->type) ? INT32_MAX : UINT32_MAX),
                 VKP_ERROR_TYPE, "%s is %s, too narrow for %" PRIu64 " elements", role,
                 vkp_type_name(span->type), count);
    return VKP_OK;
}

static bool may_share_place(const vkpi_use *a, const vkpi_use *b) {
    uint32_t common = a->flags & b->flags;
    bool allowed = (common & VKPI_ANY_PLACE) ||
                   ((common & (VKPI_IN_PLACE | VKPI_IN_SECOND_PLACE)) && !(common & VKPI_WRITES));
    return allowed && a->span.address == b->span.address && a->span.stride == b->span.stride;
}

static vkp_result note_use(vkpi_lowering *l, const vkpi_span *span, const char *role,
                           uint32_t flags) {
    vkpi_use use = {
        role, *span, flags,
        vkpi_footprint_of(span->address, span->count, vkp_type_size(span->type), span->stride)};
    for (const vkpi_use *other = l->uses; other < l->uses + l->use_count; other++) {
        if (!((flags | other->flags) & VKPI_WRITES) ||
            !vkpi_footprints_overlap(&use.footprint, &other->footprint))
            continue;
        VKPI_REQUIRE(may_share_place(&use, other), VKP_ERROR_OVERLAP, "%s overlaps %s", role,
                     other->role);
        l->in_place = true;
    }
    if (span->count > 0)
        l->uses[l->use_count++] = use;
    return VKP_OK;
}

vkp_result vkpi_bind(vkpi_lowering *l, const vkp_view *view, const char *role, uint32_t flags,
                     uint64_t length, vkpi_span *span) {
    *span = (vkpi_span){0};
    if ((flags & VKPI_OPTIONAL) && !vkpi_view_is_given(view))
        return VKP_OK;
    VKPI_TRY(vkpi_view_check(view, role));
    VKPI_TRY(vkpi_require_type(l, view->type, role, flags));
    length = length == VKPI_WHOLE ? view->count : length;
    VKPI_REQUIRE(view->count == length || (view->count > length && !(flags & VKPI_EXACT)),
                 VKP_ERROR_VIEW, "%s has %" PRIu64 " elements, but needs %" PRIu64, role,
                 view->count, length);
    *span = (vkpi_span){vkpi_view_address(view), length, vkpi_view_stride(view), view->type, false};
    return note_use(l, span, role, flags);
}

vkp_result vkpi_bind_value(vkpi_lowering *l, const vkp_value *value, const char *role,
                           uint32_t flags, vkp_type type, vkpi_value *bound) {
    *bound = (vkpi_value){0};
    if (!vkpi_value_is_given(value)) {
        VKPI_REQUIRE(flags & VKPI_OPTIONAL, VKP_ERROR_ARGUMENT, "%s is not given", role);
        return VKP_OK;
    }
    vkpi_span source;
    VKPI_TRY(vkpi_bind(l, &value->source, role, flags | VKPI_OPTIONAL, 1, &source));
    if (source.type != 0)
        VKPI_TRY(vkpi_require_same_type(&source, role, value->type, "its value"));
    VKPI_TRY(vkpi_require_type(l, value->type, role, flags));
    VKPI_REQUIRE(type == 0 || value->type == type, VKP_ERROR_TYPE, "%s is %s, but must be %s", role,
                 vkp_type_name(value->type), vkp_type_name(type));
    VKPI_REQUIRE(source.type != 0 || vkp_type_size(value->type) <= sizeof value->bits,
                 VKP_ERROR_LIMIT, "%s is a constant of more than %zu bytes; read it from a view",
                 role, sizeof value->bits);
    bound->type = value->type;
    bound->address = source.address;
    memcpy(bound->bits, value->bits, sizeof bound->bits);
    return VKP_OK;
}

vkp_result vkpi_bind_count(vkpi_lowering *l, const vkp_view *source, uint64_t most,
                           vkpi_count *count) {
    l->size = count->most = most;
    return vkpi_bind(l, source, "count", VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE, 1,
                     &count->source);
}
