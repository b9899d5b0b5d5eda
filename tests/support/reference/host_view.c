#include "support/reference/host_view.h"

#include "support/harness.h"

enum {
    MAX_MIRRORS = 1024
};

static struct mirror {
    uint64_t address;
    uint64_t size;
    uint8_t *data;
} mirrors[MAX_MIRRORS];
static size_t mirror_count;

void mirror_add(uint64_t address, uint64_t size, uint8_t *mirror) {
    assert_true(mirror_count < MAX_MIRRORS);
    mirrors[mirror_count].address = address;
    mirrors[mirror_count].size = size;
    mirrors[mirror_count++].data = mirror;
}

void mirrors_clear(void) {
    mirror_count = 0;
}

static uint8_t *resolve(uint64_t address) {
    for (size_t k = 0; k < mirror_count; k++)
        if (address - mirrors[k].address < mirrors[k].size)
            return mirrors[k].data + (address - mirrors[k].address);
    return (uint8_t *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

host_view host_view_of(vkp_view view) {
    if (!view.type)
        return (host_view){0};
    uint32_t size = vkp_type_size(view.type);
    vkp_type scalar = vkp_type_scalar(view.type);
    return (host_view){.data = resolve(view.base + view.offset),
                       .count = view.count,
                       .stride = view.stride ? view.stride : size,
                       .element_size = size,
                       .scalar_size = vkp_type_size(scalar),
                       .components = vkp_type_components(view.type),
                       .scalar = scalar};
}

/* Constant sizes become single moves, which matters for tens of millions of elements. */
static inline void copy_scalar(void *to, const void *from, uint32_t size) {
    if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else
        memcpy(to, from, size);
}

number host_get(const host_view *view, uint64_t i, uint32_t component) {
    uint64_t bits = 0;
    copy_scalar(&bits, host_at(view, i) + (size_t)component * view->scalar_size, view->scalar_size);
    return number_decode(view->scalar, bits);
}

void host_set(const host_view *view, uint64_t i, uint32_t component, number n) {
    uint64_t bits = number_encode(number_convert(n, view->scalar));
    copy_scalar(host_at(view, i) + (size_t)component * view->scalar_size, &bits, view->scalar_size);
}

void store_integer(const host_view *view, uint64_t i, uint64_t value) {
    if (view->scalar)
        host_set(view, i, 0, unsigned_number(value));
}

uint64_t capacity_within(uint64_t capacity, const host_view *view) {
    return view->scalar && view->count < capacity ? view->count : capacity;
}

static host_view holding(vkp_view view, uint64_t i) {
    if (i >= view.count)
        test_fail("the test reaches past the end of its own array");
    return host_view_of(view);
}

number view_get(vkp_view view, uint64_t i) {
    host_view host = holding(view, i);
    return host_get(&host, i, 0);
}

void view_set(vkp_view view, uint64_t i, number n) {
    host_view host = holding(view, i);
    host_set(&host, i, 0, n);
}

host_view host_view_of_value(const vkp_value *value) {
    return host_view_of(value->source.type ? value->source
                                           : vkp_view_at((uintptr_t)value->bits, value->type, 1));
}

uint64_t clamped_count(vkp_view count, uint64_t capacity) {
    if (!count.type)
        return capacity;
    number n = view_get(count, 0);
    if (number_real(n) < 0)
        return 0;
    return n.bits < capacity ? n.bits : capacity;
}
