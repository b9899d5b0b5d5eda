#include "plans.h"

#include "support/expressions.h"

vkp_view unbacked(vkp_type type, uint64_t count) {
    static uint64_t address;
    address += UINT64_C(1) << 36;
    return vkp_view_at(address, type, count);
}

vkp_view temporary_of(vkp_merger *merger, vkp_type type, uint64_t count) {
    static uint8_t mirrors[32 << 20];
    static size_t used;
    vkp_view view;
    assert_ok(vkp_merger_temporary(merger, type, count, &view));
    assert_true(view.size <= sizeof mirrors - used);
    mirror_add(view.base, view.size, mirrors + used);
    used += view.size;
    return view;
}

void add_all(vkp_merger *merger, const member *list, size_t count) {
    for (size_t k = 0; k < count; k++)
        assert_ok(member_add(merger, list[k]));
}

void add_and_check(vkp_merger *merger, const member *list, size_t count) {
    add_all(merger, list, count);
    check_merger(merger, list, count);
}

const char *explanation(vkp_merger *merger) {
    const char *text;
    assert_ok(vkp_merger_explain(merger, &text));
    return text;
}

void assert_never_explains(vkp_merger *merger, const char *words) {
    if (strstr(explanation(merger), words))
        test_fail("expected no \"%s\" in: %s", words, explanation(merger));
}

void assert_dispatches(vkp_merger *merger, uint32_t expected) {
    if (merger_info(merger).dispatches != expected)
        test_fail("expected %u dispatches in: %s", expected, explanation(merger));
}

member increment(vkp_view input, vkp_view output) {
    return MAP(.input = input, .fusion.map = x_plus_one(), .output = output);
}

TWIN(x_plus_k, "x + k", unsigned_number(bits_at(s->x, 0) + bits_at(s->values, 0)))

member shift(vkp_view input, vkp_value k, vkp_view output) {
    return MAP(.input = input, .fusion = {.map = x_plus_k(), .values = {{"k", k}}},
               .output = output);
}

static void add_next_on_host(const vkp_kernel_desc *kernel, uint64_t n) {
    host_view to = host_view_of(kernel->views[0].view);
    host_view from = host_view_of(kernel->views[1].view);
    for (uint64_t i = 0; i < n; i++)
        host_set(&to, i, 0,
                 unsigned_number(host_get(&from, i, 0).bits + host_get(&from, i + 1, 0).bits));
}

member add_next(vkp_view from, vkp_view to) {
    return KERNEL(.body = twin_kernel("to[i] = from[i] + from[i + 1];", add_next_on_host),
                  .views = {{"to", to, VKP_WRITE}, {"from", from, VKP_READ}});
}
