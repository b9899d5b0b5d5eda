/* Bad descriptors get the right code and a message that names the cause. */
#include "support/expressions.h"
#include "support/program.h"

static vkp_view words(uint64_t count) {
    return array_new(VKP_U32, count);
}

static vkp_view floats(uint64_t count) {
    return array_new(VKP_F32, count);
}

static void assert_context_works(void) {
    check(REDUCE(.input = words(100), .output = words(1)));
}

/* One valid member for each primitive, in which view is the named input of 10 words. */
static void assert_input_refused(vkp_view view, vkp_result code) {
    vkp_view indices = fill_constant(words(10), 0);
    assert_refused(REDUCE(.input = view, .output = words(1)), code, "input");
    assert_refused(ACCUMULATE(.input = view, .init = vkp_u32(0), .output = words(1)), code,
                   "input");
    assert_refused(GATHER(.input = view, .indices = indices, .output = words(10)), code, "input");
    assert_refused(GATHER(.input = words(10), .indices = view, .output = words(10)), code,
                   "indices");
    assert_refused(BIT_COUNT(.input = view, .total = array_new(VKP_U64, 1)), code, "input");
    assert_refused(MAP(.input = view, .output = words(10)), code, "input");
    assert_refused(MAP(.input = words(10), .output = view), code, "output");
    assert_refused(blend_kernel(view, words(10), vkp_u32(0)), code, "source");
    assert_refused(SCAN(.input = view, .output = words(10)), code, "input");
    assert_refused(SELECT(.flags = view, .positions = words(10)), code, "flags");
    assert_refused(SCATTER(.input = view, .indices = indices, .output = words(10)), code, "input");
    assert_refused(SORT(.keys = view, .output = words(10)), code, "keys");
}

TEST(views_that_are_null_misaligned_or_outside_their_memory) {
    vkp_view good = words(10);
    assert_input_refused(vkp_view_at(0, VKP_U32, 10), VKP_ERROR_VIEW);
    assert_input_refused(vkp_view_at(good.base + 2, VKP_U32, 10), VKP_ERROR_VIEW);
    assert_input_refused(vkp_view_slice(good, 1, 10), VKP_ERROR_VIEW);
    assert_input_refused(vkp_view_slice(vkp_view_slice(words(20), 0, 10), 5, 10), VKP_ERROR_VIEW);
    assert_input_refused(vkp_view_field(array_new(VKP_BYTES(8), 10), VKP_U32, 8), VKP_ERROR_VIEW);
    vkp_view view = good;
    view.size--;
    assert_input_refused(view, VKP_ERROR_VIEW);
    view = vkp_view_slice(words(100), 0, 10);
    view.stride = 6;
    assert_input_refused(view, VKP_ERROR_VIEW);
    assert_context_works();
}

TEST(sizes_that_wrap_around) {
    vkp_view good = words(10);
    assert_input_refused(vkp_view_slice(good, UINT64_C(1) << 62, 10), VKP_ERROR_VIEW);
    assert_input_refused(vkp_view_slice(good, UINT64_MAX - 4, 10), VKP_ERROR_VIEW);
    assert_input_refused(vkp_view_at(UINT64_MAX - 15, VKP_U32, 10), VKP_ERROR_VIEW);
    vkp_view view = good;
    view.offset = UINT64_MAX - 3;
    assert_input_refused(view, VKP_ERROR_VIEW);
    view = good;
    view.count = (UINT64_C(1) << 33) + 1;
    view.stride = 1U << 31;
    assert_refused(REDUCE(.input = view, .output = words(1)), VKP_ERROR_VIEW, "input");
}

TEST(views_that_are_missing) {
    assert_refused(REDUCE(.output = words(1)), VKP_ERROR_VIEW, "input");
    assert_refused(REDUCE(.input = words(9)), VKP_ERROR_VIEW, "output");
    assert_refused(GATHER(.input = words(9), .output = words(9)), VKP_ERROR_VIEW, "indices");
    assert_refused(SCAN(.input = words(9)), VKP_ERROR_VIEW, "output");
    assert_refused(SCATTER(.input = words(9), .output = words(9)), VKP_ERROR_VIEW, "indices");
    assert_refused(SORT(.output = words(9)), VKP_ERROR_VIEW, "keys");
}

TEST(views_that_are_too_short) {
    assert_refused(REDUCE(.input = words(9), .output = words(0)), VKP_ERROR_VIEW, "output");
    assert_refused(REDUCE(.input = words(9), .segments = {.width = 4}, .output = words(2)),
                   VKP_ERROR_VIEW, "output");
    assert_refused(REDUCE(.input = words(9), .segments = {.offsets = words(4)}, .output = words(2)),
                   VKP_ERROR_VIEW, "output");
    assert_refused(REDUCE(.input = words(9), .segments = {.offsets = words(0)}, .output = words(2)),
                   VKP_ERROR_VIEW, "offsets");
    assert_refused(REDUCE(.input = words(9), .output = words(1), .count = words(0)), VKP_ERROR_VIEW,
                   "count");
    assert_refused(REDUCE(.input = words(9), .output = words(1),
                          .fusion = {.map = "x * weight", .operands = {{"weight", words(8)}}}),
                   VKP_ERROR_VIEW, "weight");
    assert_refused(GATHER(.input = words(9), .indices = words(9), .output = words(8)),
                   VKP_ERROR_VIEW, "output");
    assert_refused(BIT_COUNT(.input = words(9), .xor_with = words(8), .output = words(9)),
                   VKP_ERROR_VIEW, "xor_with");
    assert_refused(MAP(.input = words(9), .output = words(8)), VKP_ERROR_VIEW, "output");
    assert_refused(SCAN(.input = words(9), .output = words(8)), VKP_ERROR_VIEW, "output");
    assert_refused(SELECT(.input = words(9), .flags = words(8), .output = words(9)), VKP_ERROR_VIEW,
                   "flags");
    assert_refused(SCATTER(.input = words(8), .indices = words(9), .output = words(9)),
                   VKP_ERROR_VIEW, "indices");
    assert_refused(SORT(.keys = words(9), .output = words(8)), VKP_ERROR_VIEW, "output");
    assert_refused(SORT(.keys = words(9), .values = words(8), .output_values = words(9)),
                   VKP_ERROR_VIEW, "values");
    assert_context_works();
}

TEST(types_that_do_not_fit) {
    const vkp_type pair = VKP_VECTOR(VKP_U32, 2);
    vkp_view unknown = words(9);
    unknown.type = VKP_VECTOR(VKP_U8, 5);
    assert_refused(REDUCE(.input = unknown, .output = words(1)), VKP_ERROR_TYPE, "input");
    assert_refused(REDUCE(.input = floats(9), .output = words(1)), VKP_ERROR_TYPE, "f32");
    assert_refused(REDUCE(.input = floats(9), .op = VKP_OP_XOR, .output = floats(1)),
                   VKP_ERROR_TYPE, "f32");
    assert_refused(REDUCE(.input = array_new(VKP_I32, 9), .op = VKP_OP_MIN, .output = words(1)),
                   VKP_ERROR_TYPE, "i32");
    assert_refused(REDUCE(.input = array_new(pair, 9), .output = words(1)), VKP_ERROR_TYPE,
                   "u32x2");
    assert_refused(REDUCE(.input = array_new(VKP_BYTES(4), 9), .output = words(1)), VKP_ERROR_TYPE,
                   "input");
    assert_refused(
        REDUCE(.input = words(9), .op = VKP_OP_ARGMIN, .positions = array_new(VKP_U16, 1)),
        VKP_ERROR_TYPE, "positions");
    assert_refused(
        REDUCE(.input = words(9), .segments = {.offsets = floats(2)}, .output = words(1)),
        VKP_ERROR_TYPE, "offsets");
    assert_refused(REDUCE(.input = words(9), .output = words(1), .count = floats(1)),
                   VKP_ERROR_TYPE, "count");
    assert_refused(ACCUMULATE(.input = words(9), .init = vkp_f32(0), .output = words(1)),
                   VKP_ERROR_TYPE, "init");
    assert_refused(GATHER(.input = words(9), .indices = floats(9), .output = words(9)),
                   VKP_ERROR_TYPE, "indices");
    assert_refused(GATHER(.input = words(9), .indices = words(9), .output = floats(9)),
                   VKP_ERROR_TYPE, "output");
    assert_refused(
        GATHER(.input = words(9), .indices = words(9), .output = words(9), .fill = vkp_f64(0)),
        VKP_ERROR_TYPE, "fill");
    assert_refused(GATHER(.input = array_new(VKP_BYTES(6), 9), .indices = words(9),
                          .output = array_new(VKP_BYTES(6), 9), .fill = vkp_u32(0)),
                   VKP_ERROR_TYPE, "fill");
    assert_refused(BIT_COUNT(.input = floats(9), .output = words(9)), VKP_ERROR_TYPE, "input");
    assert_refused(BIT_COUNT(.input = words(9), .total = array_new(VKP_U16, 1)), VKP_ERROR_TYPE,
                   "total");
    assert_refused(
        BIT_COUNT(.input = words(9), .and_with = array_new(VKP_U8, 9), .output = words(9)),
        VKP_ERROR_TYPE, "and_with");
    assert_refused(SCAN(.input = words(9), .output = words(9), .total = floats(1)), VKP_ERROR_TYPE,
                   "total");
    assert_refused(SELECT(.flags = floats(9), .positions = words(9)), VKP_ERROR_TYPE, "flags");
    assert_refused(SELECT(.input = words(9), .flags = words(9), .output = floats(9)),
                   VKP_ERROR_TYPE, "output");
    assert_refused(
        SCATTER(.input = floats(9), .indices = words(9), .output = floats(9), .op = VKP_OP_XOR),
        VKP_ERROR_TYPE, "f32");
    assert_refused(SORT(.keys = array_new(pair, 9), .output = array_new(pair, 9)), VKP_ERROR_TYPE,
                   "u32x2");
    assert_refused(SORT(.keys = words(9), .values = words(9), .output_values = floats(9)),
                   VKP_ERROR_TYPE, "output_values");
    assert_refused(blend_kernel(array_new(VKP_BYTES(4), 9), words(9), vkp_u32(0)), VKP_ERROR_TYPE,
                   "source");
    assert_context_works();
}

TEST(overlaps) {
    vkp_view all = words(20);
    vkp_view low = vkp_view_slice(all, 0, 10);
    vkp_view shifted = vkp_view_slice(all, 9, 10);
    vkp_view last = vkp_view_slice(all, 9, 1);
    vkp_view widened = vkp_view_at(all.base, VKP_U64, 10);
    const member members[] = {
        REDUCE(.input = low, .output = last),
        REDUCE(.input = words(10), .output = last, .count = last),
        REDUCE(.input = words(10), .segments = {.offsets = low}, .output = shifted),
        REDUCE(.input = words(10), .op = VKP_OP_ARGMAX, .output = last, .positions = last),
        ACCUMULATE(.input = low, .init = vkp_u32(0), .output = last),
        GATHER(.input = low, .indices = words(10), .output = low),
        GATHER(.input = words(10), .indices = low, .output = shifted),
        BIT_COUNT(.input = low, .output = shifted),
        MAP(.input = low, .output = shifted),
        MAP(.input = low, .output = widened),
        MAP(.input = low, .output = low, .fusion = {.indices = words(10)}),
        MAP(.input = low, .output = low,
            .fusion = {.map = "x + v", .values = {{"v", vkp_value_from(last)}}}),
        blend_kernel(low, shifted, vkp_u32(0)),
        SCAN(.input = low, .output = shifted),
        SCAN(.input = low, .output = widened),
        SCAN(.input = words(10), .output = low, .total = last),
        SELECT(.input = low, .flags = words(10), .output = low),
        SELECT(.flags = words(10), .positions = low, .selected = last),
        SCATTER(.input = low, .indices = words(10), .output = low),
        SCATTER(.input = words(10), .indices = low, .output = shifted),
        SORT(.keys = low, .output = shifted),
        SORT(.keys = words(10), .output = low, .positions = low)};
    for (size_t k = 0; k < LENGTH(members); k++) {
        test_note("with member %zu", k);
        assert_refused(members[k], VKP_ERROR_OVERLAP, "overlap");
    }
    assert_context_works();
}

TEST(arguments_that_make_no_sense) {
    vkp_view in = words(9);
    vkp_view out = words(9);
    vkp_view total = array_new(VKP_U64, 1);
    assert_refused(REDUCE(.input = in, .output = out, .op = (vkp_op)99), VKP_ERROR_ARGUMENT, "op");
    assert_refused(REDUCE(.input = in, .output = out, .custom = {.combine = "a + b"}),
                   VKP_ERROR_ARGUMENT, "identity");
    assert_refused(REDUCE(.input = in, .output = out, .op = VKP_OP_MAX,
                          .custom = {.combine = "a + b", .identity = "0"}),
                   VKP_ERROR_ARGUMENT, "op");
    assert_refused(REDUCE(.input = in, .output = out, .positions = total), VKP_ERROR_ARGUMENT,
                   "positions");
    assert_refused(
        REDUCE(.input = in, .output = out, .segments = {.width = 3, .offsets = words(4)}),
        VKP_ERROR_ARGUMENT, "width");
    assert_refused(ACCUMULATE(.input = in, .output = out), VKP_ERROR_ARGUMENT, "init");
    assert_refused(ACCUMULATE(.input = in, .output = out, .init = vkp_u32(0), .op = VKP_OP_ARGMIN),
                   VKP_ERROR_ARGUMENT, "argmin");
    assert_refused(BIT_COUNT(.input = in), VKP_ERROR_ARGUMENT, "total");
    assert_refused(BIT_COUNT(.input = in, .output = out, .total = total), VKP_ERROR_ARGUMENT,
                   "total");
    assert_refused(BIT_COUNT(.input = in, .xor_with = in, .and_with = in, .total = total),
                   VKP_ERROR_ARGUMENT, "xor_with");
    assert_refused(SCAN(.input = in, .output = out, .op = VKP_OP_ARGMAX), VKP_ERROR_ARGUMENT,
                   "argmax");
    assert_refused(SELECT(.input = in, .output = out), VKP_ERROR_ARGUMENT, "flags");
    assert_refused(SELECT(.input = in, .flags = in, .where = "x > 0", .output = out),
                   VKP_ERROR_ARGUMENT, "where");
    assert_refused(SCATTER(.input = in, .indices = in, .output = out, .op = VKP_OP_PRODUCT),
                   VKP_ERROR_ARGUMENT, "product");
    assert_refused(SORT(.keys = in, .output = out, .first_bit = 30, .bit_count = 3),
                   VKP_ERROR_ARGUMENT, "bit");
    assert_refused(SORT(.keys = in, .output = out, .first_bit = 2, .bit_count = UINT32_MAX),
                   VKP_ERROR_ARGUMENT, "bit");
    assert_refused(SORT(.keys = in, .values = in, .output_values = out, .positions = words(9)),
                   VKP_ERROR_ARGUMENT, "positions");
    assert_refused(KERNEL(.size = 1), VKP_ERROR_ARGUMENT, "body");
    assert_refused(KERNEL(.body = "", .size = 1, .per_workgroup = true, .workgroup_size = 48),
                   VKP_ERROR_ARGUMENT, "workgroup_size");
    assert_context_works();
}

TEST(names_that_are_not_the_users_to_take) {
    static const char *const names[] = {"vkp_view", "gl_Position", "two words", "9lives"};
    for (size_t k = 0; k < LENGTH(names); k++) {
        assert_refused(KERNEL(.body = "", .views = {{names[k], words(9), VKP_READ}}),
                       VKP_ERROR_ARGUMENT, names[k]);
        assert_refused(
            MAP(.output = words(9), .fusion = {.map = "1", .values = {{names[k], vkp_u32(0)}}}),
            VKP_ERROR_ARGUMENT, names[k]);
    }
    assert_refused(KERNEL(.body = "", .views = {{"twice", words(9), VKP_READ}},
                          .values = {{"twice", vkp_u32(0)}}),
                   VKP_ERROR_ARGUMENT, "twice");
}

TEST(null_pointers) {
    vkp_reduce_desc desc = {.input = words(9), .output = words(1)};
    assert_error(vkp_reduce(NULL, &desc), VKP_ERROR_ARGUMENT, "context");
    assert_error(vkp_merger_add_reduce(NULL, &desc), VKP_ERROR_ARGUMENT, "merger");
    vkp_merger *merger = test_merger(NULL);
#define ASSERT_NULL_DESC_REFUSED(name)                                                             \
    assert_error(vkp_##name(test_context(), NULL), VKP_ERROR_ARGUMENT, "desc");                    \
    assert_error(vkp_merger_add_##name(merger, NULL), VKP_ERROR_ARGUMENT, "desc");
    PRIMITIVES(ASSERT_NULL_DESC_REFUSED)
}

TEST(broken_expressions_name_the_member_and_the_culprit) {
    vkp_view in = words(9);
    vkp_view out = words(9);
    const member members[] = {
        REDUCE(.name = "mine", .input = in, .output = out, .fusion = {.map = "x + typo"}),
        REDUCE(.name = "mine", .input = in, .output = out,
               .custom = {.combine = "typo(a, b)", .identity = "0"}),
        REDUCE(.name = "mine", .input = in, .output = out,
               .custom = {.combine = "a + b", .identity = "typo"}),
        REDUCE(.name = "mine", .input = in, .output = out, .accumulator = {.finish = "typo"}),
        ACCUMULATE(.name = "mine", .input = in, .output = out, .init = vkp_u32(0),
                   .step = "a - typo"),
        MAP(.name = "mine", .input = in, .output = out,
            .fusion = {.map = "f()", .helpers = "uint f() { return typo; }"}),
        SELECT(.name = "mine", .input = in, .output = out, .where = "x > typo")};
    for (size_t k = 0; k < LENGTH(members); k++) {
        test_note("with member %zu", k);
        assert_error(member_run(test_context(), members[k]), VKP_ERROR_COMPILE, "typo");
        assert_contains(vkp_last_error(), "mine");
    }
    assert_context_works();
}

TEST(messages_name_the_member) {
    assert_refused(REDUCE(.name = "prices %s%n", .input = floats(9), .output = words(1)),
                   VKP_ERROR_TYPE, "prices %s%n");
}

RUN_TESTS(CASE(views_that_are_null_misaligned_or_outside_their_memory),
          CASE(sizes_that_wrap_around), CASE(views_that_are_missing),
          CASE(views_that_are_too_short), CASE(types_that_do_not_fit), CASE(overlaps),
          CASE(arguments_that_make_no_sense), CASE(names_that_are_not_the_users_to_take),
          CASE(null_pointers), CASE(broken_expressions_name_the_member_and_the_culprit),
          CASE(messages_name_the_member))
