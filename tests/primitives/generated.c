#include "primitives/generated.h"

enum {
    MAX_BUFFERS = 8
};

static vkp_buffer *buffers[MAX_BUFFERS];
static size_t buffer_count;

vkp_view generate(vkp_type type, uint64_t count, const char *expression) {
    assert_true(buffer_count < MAX_BUFFERS);
    vkp_buffer_desc desc = {.size = count * vkp_type_size(type)};
    assert_ok(vkp_buffer_create(test_context(), &desc, &buffers[buffer_count]));
    vkp_view view = vkp_buffer_view(buffers[buffer_count++], type);
    assert_ok(member_run(test_context(), MAP(.output = view, .fusion = {.map = expression})));
    return view;
}

void generated_release(void) {
    while (buffer_count)
        vkp_buffer_destroy(buffers[--buffer_count]);
}

number generated_at(vkp_view view, uint64_t i) {
    for (size_t k = 0; k < buffer_count; k++) {
        if (vkp_buffer_view(buffers[k], view.type).base != view.base)
            continue;
        uint64_t bits = 0;
        assert_ok(vkp_buffer_download(buffers[k], vkp_view_slice(view, i, 1).offset, &bits,
                                      vkp_type_size(view.type)));
        return number_decode(view.type, bits);
    }
    test_fail("the view was not generated");
}

number result_of(member m, vkp_view result) {
    run_and_download(m, result);
    return view_get(result, 0);
}

void assert_everywhere(vkp_view view, const char *condition) {
    vkp_view count = array_new(VKP_U64, 1);
    test_note("checking %s", condition);
    assert_int_equal(
        result_of(REDUCE(.input = view, .fusion = {.map = condition}, .output = count), count).bits,
        view.count);
}
