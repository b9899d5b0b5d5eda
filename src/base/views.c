#include "base/views.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/types.h"

#include <inttypes.h>
#include <vkprim/merger.h>

/* The offset of a slice or field that left its view. */
static const uint64_t OUTSIDE = UINT64_MAX;

uint32_t vkpi_view_stride(const vkp_view *view) {
    return view->stride != 0 ? view->stride : vkp_type_size(view->type);
}

vkp_view vkp_view_at(uint64_t address, vkp_type type, uint64_t count) {
    vkp_view view = {.base = address, .count = count, .type = type};
    if (!vkpi_multiply_add(count, vkp_type_size(type), 0, &view.size))
        view.size = UINT64_MAX;
    return view;
}

static vkp_view advanced(vkp_view view, bool inside, uint64_t steps, uint64_t step) {
    if (!inside || !vkpi_multiply_add(steps, step, view.offset, &view.offset))
        view.offset = OUTSIDE;
    return view;
}

vkp_view vkp_view_slice(vkp_view view, uint64_t first, uint64_t count) {
    bool inside = first <= view.count && count <= view.count - first;
    view.count = count;
    /* After a strided view's last element there may be no room for another. */
    return advanced(view, inside, count > 0 ? first : 0, vkpi_view_stride(&view));
}

vkp_view vkp_view_field(vkp_view records, vkp_type type, uint32_t offset) {
    bool inside = (uint64_t)offset + vkp_type_size(type) <= vkp_type_size(records.type);
    records.stride = vkpi_view_stride(&records);
    records.type = type;
    return advanced(records, inside, records.count > 0 ? 1 : 0, offset);
}

vkp_result vkpi_view_check(const vkp_view *view, const char *role) {
    uint32_t size = vkp_type_size(view->type);
    uint32_t stride = vkpi_view_stride(view);
    VKPI_REQUIRE(vkpi_view_is_given(view), VKP_ERROR_VIEW, "%s is a null view", role);
    VKPI_REQUIRE(size != 0, VKP_ERROR_TYPE, "%s has no valid type", role);
    VKPI_REQUIRE(view->base != 0 || view->count == 0, VKP_ERROR_VIEW, "%s has a null address",
                 role);
    VKPI_REQUIRE(view->offset != OUTSIDE, VKP_ERROR_VIEW,
                 "%s is a slice or field outside the view that it was taken from", role);
    VKPI_REQUIRE(stride >= size, VKP_ERROR_VIEW,
                 "%s has a stride of %u bytes, less than its elements' %u", role, stride, size);
    uint64_t extent = 0;
    bool overflows = view->count > 0 && !vkpi_multiply_add(view->count - 1, stride, size, &extent);
    VKPI_REQUIRE(!overflows && view->offset <= view->size && extent <= view->size - view->offset,
                 VKP_ERROR_VIEW,
                 "%s is out of range: %" PRIu64 " elements, %u bytes apart, from byte %" PRIu64
                 " end outside its buffer of %" PRIu64 " bytes",
                 role, view->count, stride, view->offset, view->size);
    VKPI_REQUIRE(view->size <= UINT64_MAX - view->base, VKP_ERROR_VIEW,
                 "%s is out of range: its memory passes the end of the address space", role);
    VKPI_REQUIRE(view->count <= VKP_MAX_COUNT, VKP_ERROR_LIMIT,
                 "%s has %" PRIu64 " elements, past the limit of 2^40", role, view->count);
    uint32_t alignment = vkpi_scalar_size(view->type);
    VKPI_REQUIRE(((vkpi_view_address(view) | stride) & (alignment - 1)) == 0, VKP_ERROR_VIEW,
                 "%s is misaligned: its address and stride must be multiples of %u bytes", role,
                 alignment);
    return VKP_OK;
}
