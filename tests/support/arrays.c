#include "support/arrays.h"

#include "support/harness.h"
#include "support/random.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GUARD_SIZE = 256,
    ALIGNMENT = 256,
    MAX_NAN_VIEWS = 512,
    CHUNK_SIZE = 4 << 20,
    DOWNLOAD_SIZE = 16 << 20
};

/* Small arrays share a buffer, so that a test moves thousands of them in a few copies. */
typedef struct chunk {
    struct chunk *previous;
    vkp_buffer *buffer;
    uint64_t address;
    uint64_t size;
    uint64_t used;
    uint8_t *mirror;
    uint8_t *uploaded;
    uint64_t uploaded_size;
} chunk;

static chunk *chunks;

/* Only for naming the place of a difference. */
static vkp_view *arrays;
static size_t array_count;

static vkp_view nan_views[MAX_NAN_VIEWS];
static size_t nan_view_count;

static chunk *chunk_with_room(uint64_t size) {
    for (chunk *c = chunks; c; c = c->previous)
        if (c->size - c->used >= size)
            return c;
    chunk *c = test_allocate(1, sizeof *c);
    c->previous = chunks;
    chunks = c;
    c->size = size > CHUNK_SIZE ? size : CHUNK_SIZE;
    c->mirror = test_allocate(c->size, 1);
    c->uploaded = test_allocate(c->size, 1);
    assert_ok(vkp_buffer_create(test_context(), &(vkp_buffer_desc){.size = c->size}, &c->buffer));
    vkp_view whole = vkp_buffer_view(c->buffer, VKP_U8);
    c->address = whole.base + whole.offset;
    mirror_add(c->address, c->size, c->mirror);
    return c;
}

static void remember(vkp_view view) {
    bool is_full = (array_count & (array_count - 1)) == 0;
    if (is_full) {
        vkp_view *grown = realloc(arrays, (2 * array_count + 1) * sizeof *grown);
        if (!grown)
            test_fail("the test is out of memory");
        arrays = grown;
    }
    arrays[array_count++] = view;
}

vkp_view array_laid_out(vkp_type type, uint64_t count, layout where) {
    uint32_t scalar_size = vkp_type_size(vkp_type_scalar(type));
    uint32_t gap = where.gap * scalar_size;
    uint32_t stride = vkp_type_size(type) + gap;
    uint64_t size = count ? count * stride - gap : 0;
    uint64_t lead = GUARD_SIZE + (uint64_t)where.misalignment * scalar_size;
    uint64_t span = (lead + size + GUARD_SIZE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    chunk *c = chunk_with_room(span);
    random_bytes(c->mirror + c->used, span);
    vkp_view view = {.base = c->address + c->used + lead,
                     .size = size,
                     .count = count,
                     .stride = gap ? stride : 0,
                     .type = type};
    c->used += span;
    remember(view);
    return view;
}

vkp_view array_new(vkp_type type, uint64_t count) {
    return array_laid_out(type, count, (layout){0});
}

vkp_view array_of(vkp_type type, const double *scalars, size_t count) {
    uint32_t components = vkp_type_components(type);
    vkp_view view = array_new(type, count / components);
    host_view host = host_view_of(view);
    for (size_t k = 0; k < count; k++)
        host_set(&host, k / components, (uint32_t)(k % components), real_number(scalars[k]));
    return view;
}

vkp_view array_copy(vkp_view source, layout where) {
    vkp_view view = array_laid_out(source.type, source.count, where);
    host_view from = host_view_of(source);
    host_view to = host_view_of(view);
    for (uint64_t i = 0; i < view.count; i++)
        memcpy(host_at(&to, i), host_at(&from, i), to.element_size);
    return view;
}

vkp_view fill_constant(vkp_view view, double value) {
    host_view host = host_view_of(view);
    for (uint64_t i = 0; i < host.count; i++)
        for (uint32_t c = 0; c < host.components; c++)
            host_set(&host, i, c, real_number(value));
    return view;
}

vkp_view fill_between(vkp_view view, int64_t lowest, int64_t highest) {
    host_view host = host_view_of(view);
    for (uint64_t i = 0; i < host.count; i++)
        for (uint32_t c = 0; c < host.components; c++)
            host_set(&host, i, c, whole_number(random_between(lowest, highest)));
    return view;
}

vkp_view fill_sequence(vkp_view view, int64_t first, int64_t step) {
    host_view host = host_view_of(view);
    for (uint64_t i = 0; i < host.count; i++)
        for (uint32_t c = 0; c < host.components; c++)
            host_set(&host, i, c, whole_number(first + (int64_t)i * step));
    return view;
}

vkp_view with_any_nan(vkp_view view) {
    assert_true(nan_view_count < MAX_NAN_VIEWS);
    if (vkp_type_is_float(view.type) && view.count)
        nan_views[nan_view_count++] = view;
    return view;
}

void arrays_rewind(void) {
    for (chunk *c = chunks; c; c = c->previous)
        assert_ok(vkp_buffer_upload(c->buffer, 0, c->uploaded, c->uploaded_size));
}

void arrays_upload(void) {
    for (chunk *c = chunks; c; c = c->previous) {
        memcpy(c->uploaded, c->mirror, c->used);
        c->uploaded_size = c->used;
    }
    arrays_rewind();
}

/* What the device holds in a view that is not empty. Its data is to be passed to free. */
static host_view downloaded(vkp_view view) {
    uint64_t address = view.base + view.offset;
    chunk *c = chunks;
    while (c && address - c->address >= c->size)
        c = c->previous;
    if (!c)
        test_fail("the view is not part of a test array");
    host_view host = host_view_of(view);
    uint64_t size = (host.count - 1) * host.stride + host.element_size;
    host.data = test_allocate(size, 1);
    assert_ok(vkp_buffer_download(c->buffer, address - c->address, host.data, size));
    return host;
}

void array_download(vkp_view view) {
    if (!view.count)
        return;
    host_view mirror = host_view_of(view);
    host_view device = downloaded(view);
    for (uint64_t i = 0; i < mirror.count; i++)
        memcpy(host_at(&mirror, i), host_at(&device, i), mirror.element_size);
    free(device.data);
}

static void fail_at_element(const char *label, size_t array, uint64_t byte) {
    vkp_view view = arrays[array];
    host_view host = host_view_of(view);
    uint64_t i = byte / host.stride;
    uint32_t within = (uint32_t)(byte % host.stride);
    if (within >= host.element_size)
        test_fail("%s: the gap after element %" PRIu64 " of array %zu changed", label, i, array);
    uint32_t component = within / host.scalar_size;
    number expected = host_get(&host, i, component);
    array_download(view);
    number got = host_get(&host, i, component);
    test_fail("%s: array %zu (%" PRIu64 " of %s, address %% 256 = %u, stride %u), element %" PRIu64
              ", component %u: expected %.17g (0x%" PRIx64 "), got %.17g (0x%" PRIx64 ")",
              label, array, view.count, vkp_type_name(view.type), (unsigned)(view.base % ALIGNMENT),
              host.stride, i, component, number_real(expected), number_encode(expected),
              number_real(got), number_encode(got));
}

static void fail_at_address(const char *label, uint64_t address) {
    for (size_t k = 0; k < array_count; k++)
        if (address - arrays[k].base < arrays[k].size)
            fail_at_element(label, k, address - arrays[k].base);
    for (size_t k = 0; k < array_count; k++)
        if (address + GUARD_SIZE - arrays[k].base < arrays[k].size + 2 * (uint64_t)GUARD_SIZE)
            test_fail("%s: byte %" PRId64 " changed, outside array %zu of %" PRIu64 " bytes", label,
                      (int64_t)(address - arrays[k].base), k, arrays[k].size);
    test_fail("%s: a byte outside all arrays changed", label);
}

/* The offset of the first byte that differs from the mirror, or the used size. */
static uint64_t first_difference(const chunk *c) {
    static uint8_t device[DOWNLOAD_SIZE];
    for (uint64_t offset = 0; offset < c->used; offset += DOWNLOAD_SIZE) {
        uint64_t size = c->used - offset < DOWNLOAD_SIZE ? c->used - offset : DOWNLOAD_SIZE;
        assert_ok(vkp_buffer_download(c->buffer, offset, device, size));
        if (memcmp(device, c->mirror + offset, size) == 0)
            continue;
        uint64_t k = 0;
        while (device[k] == c->mirror[offset + k])
            k++;
        return offset + k;
    }
    return c->used;
}

static void take_nans_from_device(vkp_view view) {
    host_view mirror = host_view_of(view);
    host_view device = downloaded(view);
    for (uint64_t i = 0; i < mirror.count; i++) {
        for (uint32_t c = 0; c < mirror.components; c++) {
            size_t at = (size_t)c * mirror.scalar_size;
            if (number_is_nan(host_get(&mirror, i, c)) && number_is_nan(host_get(&device, i, c)))
                memcpy(host_at(&mirror, i) + at, host_at(&device, i) + at, mirror.scalar_size);
        }
    }
    free(device.data);
}

void arrays_verify(const char *label) {
    for (size_t k = 0; k < nan_view_count; k++)
        take_nans_from_device(nan_views[k]);
    for (const chunk *c = chunks; c; c = c->previous) {
        uint64_t offset = first_difference(c);
        if (offset < c->used)
            fail_at_address(label, c->address + offset);
    }
}

void assert_array_holds(vkp_view view, const double *scalars, size_t count) {
    host_view host = host_view_of(view);
    assert_true(count <= host.count * host.components);
    for (size_t k = 0; k < count; k++) {
        double want = scalars[k];
        double got =
            number_real(host_get(&host, k / host.components, (uint32_t)(k % host.components)));
        if (isnan(want) ? !isnan(got) : got != want || !signbit(got) != !signbit(want))
            test_fail("scalar %zu of %s: expected %.17g, got %.17g", k, vkp_type_name(view.type),
                      want, got);
    }
}

void assert_same_bits(vkp_view first, vkp_view second) {
    host_view a = host_view_of(first);
    host_view b = host_view_of(second);
    assert_int_equal(a.count, b.count);
    for (uint64_t i = 0; i < a.count; i++)
        if (memcmp(host_at(&a, i), host_at(&b, i), a.element_size) != 0)
            test_fail("element %" PRIu64 " of %" PRIu64 " differs: %.17g and %.17g", i, a.count,
                      number_real(host_get(&a, i, 0)), number_real(host_get(&b, i, 0)));
}

void arrays_release(void) {
    while (chunks) {
        chunk *c = chunks;
        chunks = c->previous;
        vkp_buffer_destroy(c->buffer);
        free(c->mirror);
        free(c->uploaded);
        free(c);
    }
    mirrors_clear();
    free(arrays);
    arrays = NULL;
    array_count = 0;
    nan_view_count = 0;
}
