/* What fused members compute and report, and how updates change their passes. */
#include "plans.h"
#include "support/expressions.h"
#include "support/samples.h"

static vkp_view words(uint64_t count) {
    return array_new(VKP_U32, count);
}

static member sum(vkp_view input) {
    return REDUCE(.input = input, .output = words(1));
}

TEST(steps_of_one_kind_keep_their_own_values) {
    vkp_view t = words(MANY);
    vkp_view u = words(MANY);
    vkp_merger *merger = test_merger(NULL);
    add_and_check(merger, MEMBERS(shift(words(MANY), vkp_u32(3), t), blend_kernel(t, u, vkp_u32(5)),
                                  shift(u, vkp_value_from(words(1)), t),
                                  blend_kernel(t, u, vkp_u32(7)), sum(u), sum(t)));
    assert_dispatches(merger, 1);
}

TEST(an_intermediate_is_rounded_and_wrapped_as_if_it_were_stored) {
    skip_without(VKP_F16);
    vkp_merger *merger = test_merger(NULL);
    vkp_view halves = temporary_of(merger, VKP_F16, MANY);
    vkp_view bytes = temporary_of(merger, VKP_I8, MANY);
    add_and_check(merger,
                  MEMBERS(MAP(.input = fill_fractions(array_new(VKP_F32, MANY)), .output = halves),
                          MAP(.input = halves, .output = array_new(VKP_F32, MANY)),
                          increment(words(MANY), bytes),
                          MAP(.input = bytes, .output = array_new(VKP_I32, MANY))));
    assert_dispatches(merger, 1);
}

static void mark_odd_on_host(const vkp_kernel_desc *kernel, uint64_t n) {
    for (uint64_t i = 0; i < n; i++)
        if (view_get(kernel->views[1].view, i).bits % 2 == 1)
            view_set(kernel->views[0].view, i, unsigned_number(1));
}

/* Each body might be taken for one that sets every element. */
TEST(elements_that_a_kernel_skips_keep_their_contents) {
    static const char *const bodies[] = {
        "if (u[i] % 2u == 1u) v[i] = 1u;", "if (u[i] % 2u == 0u) return; v[i] = 1u;",
        "if (u[i] % 2u == 0u) {} else { {} v[i] = 1u; }", "v[i] = u[i] % 2u == 1u ? 1u : v[i];"};
    member list[LENGTH(bodies) + 1];
    vkp_view v = words(MANY);
    for (size_t k = 0; k < LENGTH(bodies); k++)
        list[k] = KERNEL(.body = twin_kernel(bodies[k], mark_odd_on_host),
                         .views = {{"v", v, VKP_WRITE}, {"u", words(MANY), VKP_READ}});
    list[LENGTH(bodies)] = sum(v);
    vkp_merger *merger = test_merger(NULL);
    add_and_check(merger, list, LENGTH(list));
    assert_dispatches(merger, 1);
}

static void add_on_host(const vkp_kernel_desc *kernel, uint64_t n) {
    vkp_view v = kernel->views[0].view;
    for (uint64_t i = 0; i < n; i++)
        view_set(v, i, unsigned_number(view_get(v, i).bits + 3));
}

TEST(a_kernel_with_an_atomic_on_element_i_runs_beside_its_consumer) {
    vkp_view v = words(MANY);
    add_and_check(test_merger(NULL),
                  MEMBERS(KERNEL(.body = twin_kernel("atomicAdd(v[i], 3u);", add_on_host),
                                 .views = {{"v", v, VKP_READ_WRITE}}),
                          sum(v)));
}

/* Member 0 stands outside the pass, so that a step's place in it is not its index. */
TEST(a_fault_names_the_step_and_its_position) {
    enum {
        TABLE = 1000
    };
    vkp_view first_indices = fill_between(words(MANY), 0, TABLE - 1);
    vkp_view last_indices = fill_between(words(MANY), 0, TABLE - 1);
    vkp_view t = words(MANY);
    vkp_view u = words(MANY);
    vkp_view from = words(MANY + 1);
    member list[] = {
        sum(words(FEW)),
        GATHER(.input = fill_between(words(TABLE), 0, TABLE - 1), .indices = first_indices,
               .output = t, .name = "lookup"),
        REDUCE(.input = words(TABLE), .fusion.indices = t, .output = words(1)),
        KERNEL(.body = "u[i] = t[i] + from[i + 1];",
               .views = {{"u", u, VKP_WRITE}, {"t", t, VKP_READ}, {"from", from, VKP_READ}}),
        MAP(.input = words(TABLE),
            .fusion = {.indices = last_indices, .map = "x + y", .operands = {{"y", u}}},
            .output = words(MANY))};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    assert_explains(merger, "fused: member 1 (gather \"lookup\") + member 2 (reduce) + member 3 "
                            "(kernel) + member 4 (map)");
    arrays_upload();
    assert_ok(vkp_merger_run(merger));

    view_set(last_indices, 60000, unsigned_number(TABLE));
    view_set(last_indices, 777, unsigned_number(TABLE));
    arrays_upload();
    assert_runs_with_fault(merger, (vkp_fault){VKP_ERROR_INDEX, 4, 777});

    list[3].kernel.views[2].view = vkp_view_slice(from, 0, MANY - 2);
    assert_ok(member_set(merger, 3, list[3]));
    assert_runs_with_fault(merger, (vkp_fault){VKP_ERROR_INDEX, 3, MANY - 3});

    list[2].reduce.input.count = TABLE - 1;
    assert_ok(member_set(merger, 2, list[2]));
    fill_constant(list[1].gather.input, 0);
    fill_constant(first_indices, 0);
    view_set(list[1].gather.input, 5, unsigned_number(TABLE - 1));
    view_set(first_indices, 40001, unsigned_number(5));
    arrays_upload();
    assert_runs_with_fault(merger, (vkp_fault){VKP_ERROR_INDEX, 2, 40001});

    view_set(first_indices, MANY - 1, unsigned_number(TABLE));
    arrays_upload();
    assert_runs_with_fault(merger, (vkp_fault){VKP_ERROR_INDEX, 1, MANY - 1});
    assert_contains(vkp_last_error(), "member 1 (gather \"lookup\")");
    assert_dispatches(merger, 1);
}

TEST(a_select_and_its_producer_report_their_own_faults) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view t = temporary_of(merger, VKP_U32, MANY);
    vkp_view indices = fill_between(words(MANY), 0, 999);
    const member list[] = {
        GATHER(.input = words(1000), .indices = indices, .output = t),
        SELECT(.input = t, .where = x_is_odd(), .output = words(100), .selected = words(1))};
    add_and_check(merger, list, LENGTH(list));
    assert_dispatches(merger, 1);
    assert_int_equal(vkp_merger_fault(merger).member, 1);
    view_set(indices, MANY - 2, unsigned_number(1000));
    check_merger(merger, list, LENGTH(list));
    assert_int_equal(vkp_merger_fault(merger).position, MANY - 2);
}

TEST(updates_that_undo_and_redo_a_fusion_compile_nothing) {
    vkp_view all = words(MANY + 1);
    vkp_view t = vkp_view_slice(all, 0, MANY);
    member list[] = {shift(words(MANY), vkp_u32(1), t), sum(t)};
    vkp_merger *merger = test_merger(NULL);
    add_and_check(merger, list, 2);
    assert_dispatches(merger, 1);
    vkp_context_stats before = vkp_context_get_stats(test_context());

    const vkp_view inputs[] = {vkp_view_slice(all, 1, MANY), vkp_view_slice(all, 0, MANY - 1), t};
    for (size_t k = 0; k < LENGTH(inputs); k++) {
        list[1].reduce.input = inputs[k];
        assert_ok(member_set(merger, 1, list[1]));
        check_merger(merger, list, 2);
        assert_dispatches(merger, k + 1 < LENGTH(inputs) ? 2 : 1);
    }
    list[0].map.fusion.values[0].value = vkp_u32(99);
    assert_ok(member_set(merger, 0, list[0]));
    check_merger(merger, list, 2);

    /* These would be a pass of another kind. */
    list[1].reduce.input = list[0].map.input;
    assert_ok(member_set(merger, 1, list[1]));
    check_merger(merger, list, 2);
    assert_explains(merger, "a shader which this merger may not compile");

    vkp_context_stats after = vkp_context_get_stats(test_context());
    assert_int_equal(after.shaders_compiled, before.shaders_compiled);
    assert_int_equal(after.pipelines_created, before.pipelines_created);
}

RUN_TESTS(CASE(steps_of_one_kind_keep_their_own_values),
          CASE(an_intermediate_is_rounded_and_wrapped_as_if_it_were_stored),
          CASE(elements_that_a_kernel_skips_keep_their_contents),
          CASE(a_kernel_with_an_atomic_on_element_i_runs_beside_its_consumer),
          CASE(a_fault_names_the_step_and_its_position),
          CASE(a_select_and_its_producer_report_their_own_faults),
          CASE(updates_that_undo_and_redo_a_fusion_compile_nothing))
