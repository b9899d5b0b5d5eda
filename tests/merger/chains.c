/* Dependent members within one dispatch, and reductions whose readers fold the partials. */
#include "plans.h"
#include "support/expressions.h"
#include "support/samples.h"

static vkp_view words(uint64_t count) {
    return array_new(VKP_U32, count);
}

/* Each step needs all of the one before, so none of them can fuse. */
static void draw_rounds(member *list, size_t rounds, vkp_view x, vkp_view total) {
    for (size_t k = 0; k < rounds; k++) {
        list[2 * k] = REDUCE(.input = x, .output = total);
        list[2 * k + 1] = shift(x, vkp_value_from(total), x);
    }
}

TEST(small_dependent_members_take_one_dispatch) {
    vkp_view x = unbacked(VKP_U32, FEW);
    vkp_view y = unbacked(VKP_U32, FEW);
    vkp_view kept = unbacked(VKP_U32, 1);
    const member list[] = {SCAN(.input = x, .output = y),
                           GATHER(.input = y, .indices = x, .output = unbacked(VKP_U32, FEW)),
                           SELECT(.input = y, .where = x_is_odd(), .output = x, .selected = kept),
                           REDUCE(.input = x, .count = kept, .output = unbacked(VKP_U32, 1))};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    assert_dispatches(merger, 1);
    assert_int_equal(merger_info(merger).workgroups, 1);
    assert_explains(merger, "chained: member 3 (reduce)");

    vkp_merger *separate = test_merger(&(vkp_merger_desc){.separate = true});
    add_all(separate, list, LENGTH(list));
    assert_dispatches(separate, LENGTH(list));
}

TEST(large_members_form_no_chain) {
    member list[4];
    draw_rounds(list, 2, unbacked(VKP_U32, VAST), unbacked(VKP_U32, 1));
    assert_dispatches(merger_of(list, LENGTH(list)), LENGTH(list));
}

TEST(independent_chains_run_side_by_side) {
    vkp_merger *merger = test_merger(NULL);
    for (int chain = 0; chain < 100; chain++) {
        member list[2];
        draw_rounds(list, 1, unbacked(VKP_U32, FEW), unbacked(VKP_U32, 1));
        add_all(merger, list, LENGTH(list));
    }
    assert_dispatches(merger, 1);
    assert_int_equal(merger_info(merger).workgroups, 100);
}

TEST(a_step_follows_only_the_result_of_a_large_member) {
    vkp_view x = unbacked(VKP_U32, VAST);
    vkp_view sums = unbacked(VKP_U32, VAST);
    vkp_view total = unbacked(VKP_U32, 1);
    const member scan = SCAN(.input = x, .output = sums, .total = total);
    vkp_view spare = unbacked(VKP_U32, 1);
    assert_dispatches(merger_of(MEMBERS(scan, increment(total, spare))), 1);
    assert_dispatches(merger_of(MEMBERS(scan, increment(vkp_view_slice(sums, 0, 1), spare))), 2);
    assert_dispatches(merger_of(MEMBERS(scan, increment(total, vkp_view_slice(x, 0, 1)))), 2);
}

/* On a driver that caps loops, this is more than one workgroup may run. */
TEST(a_long_chain_keeps_its_order) {
    static member list[600];
    draw_rounds(list, LENGTH(list) / 2, words(FEW), words(1));
    vkp_merger *merger = test_merger(NULL);
    add_and_check(merger, list, LENGTH(list));
    assert_in_range(merger_info(merger).dispatches, 1, LENGTH(list) / 20);
}

TEST(a_tiny_step_after_two_sums_costs_no_dispatch) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view first = temporary_of(merger, VKP_U32, 1);
    vkp_view second = words(1);
    vkp_view count = words(1);
    const member list[] = {REDUCE(.input = words(MANY), .output = first, .count = count),
                           REDUCE(.input = words(UINT64_C(3) * MANY), .output = second),
                           shift(first, vkp_value_from(second), words(1))};
    add_all(merger, list, LENGTH(list));
    const int64_t counts[] = {MANY, 0, 1, MANY / 2};
    for (size_t k = 0; k < LENGTH(counts); k++) {
        view_set(count, 0, whole_number(counts[k]));
        fill_between(list[1].reduce.input, 0, 1000);
        check_merger(merger, list, LENGTH(list));
    }
    assert_dispatches(merger, 1);
    assert_explains(merger, "chained, once the results are in: member 2 (map)");
}

TEST(a_step_follows_a_scans_total_and_a_selects_number) {
    vkp_view total = words(1);
    vkp_view selected = words(1);
    vkp_view count = words(1);
    const member list[] = {
        SCAN(.input = words(MANY), .output = words(MANY), .total = total, .count = count),
        SELECT(.input = words(MANY), .where = x_is_odd(), .output = words(MANY),
               .selected = selected, .count = count),
        shift(total, vkp_value_from(selected), total)};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    const int64_t counts[] = {MANY, 0, 1, 1 << 16, MANY + 1};
    for (size_t k = 0; k < LENGTH(counts); k++) {
        view_set(count, 0, whole_number(counts[k]));
        check_merger(merger, list, LENGTH(list));
    }
    assert_dispatches(merger, 1);
}

TEST(a_fault_names_the_step_of_a_chain_and_its_position) {
    vkp_view indices = fill_between(words(FEW), 0, FEW - 1);
    vkp_view x = words(FEW);
    vkp_view y = words(FEW);
    vkp_view z = words(FEW);
    member list[] = {
        GATHER(.input = x, .indices = fill_sequence(words(FEW), 0, 1), .output = y),
        GATHER(.input = y, .indices = indices, .output = z, .name = "middle"),
        GATHER(.input = z, .indices = fill_between(words(FEW), 0, FEW - 1), .output = x)};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    view_set(list[2].gather.indices, 3, whole_number(FEW));
    check_merger(merger, list, LENGTH(list));
    assert_int_equal(vkp_merger_fault(merger).member, 2);
    view_set(indices, 17, whole_number(FEW));
    check_merger(merger, list, LENGTH(list));
    assert_contains(vkp_last_error(), "member 1 (gather \"middle\")");
    assert_contains(vkp_last_error(), "position 17");
    assert_dispatches(merger, 1);
}

TEST(a_chain_grows_into_endings_without_compiling) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    vkp_view x = words(MANY);
    vkp_view total = words(1);
    member list[4];
    draw_rounds(list, 2, vkp_view_slice(x, 0, FEW), total);
    vkp_merger *merger = test_merger(NULL);
    add_and_check(merger, list, LENGTH(list));
    assert_dispatches(merger, 1);
    uint64_t compiled = test_compilations();

    draw_rounds(list, 2, x, total);
    for (uint32_t k = 0; k < LENGTH(list); k++)
        assert_ok(member_set(merger, k, list[k]));
    check_merger(merger, list, LENGTH(list));
    assert_explains(merger, "folding the partials of member 0");
    assert_explains(merger, "folding the partials of member 2");
    assert_int_equal(test_compilations(), compiled);
}

TEST(each_reader_of_a_result_folds_the_partials) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    vkp_merger *merger = test_merger(NULL);
    vkp_view total = temporary_of(merger, VKP_U32, 1);
    vkp_view largest = array_new(or_32_bits(VKP_U8), 1);
    vkp_value value = vkp_value_from(total);
    const member list[] = {
        REDUCE(.input = words(MANY), .output = total),
        REDUCE(.input = fill_between(array_new(or_32_bits(VKP_U8), 1 << 18), 0, 200),
               .op = VKP_OP_MAX, .output = largest),
        shift(words(MANY), value, words(MANY)),
        GATHER(.input = array_new(or_32_bits(VKP_U8), 100),
               .indices = fill_between(words(MANY), 0, 199), .fill = vkp_value_from(largest),
               .output = array_new(or_32_bits(VKP_U8), MANY)),
        SCAN(.input = words(MANY), .init = value, .output = words(MANY))};
    add_and_check(merger, list, LENGTH(list));
    assert_dispatches(merger, 2);
    assert_explains(merger, "folding the partials of member 0");
    assert_explains(merger, "folding the partials of member 1");
}

TEST(a_result_that_is_also_read_as_an_array_gets_no_ending) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    vkp_view total = unbacked(VKP_U32, 1);
    const member list[] = {
        REDUCE(.input = unbacked(VKP_U32, MANY), .output = total),
        shift(unbacked(VKP_U32, MANY), vkp_value_from(total), unbacked(VKP_U32, MANY)),
        MAP(.input = total, .fusion.indices = unbacked(VKP_U32, MANY),
            .output = unbacked(VKP_U32, MANY))};
    assert_explains(merger_of(list, 2), "folding the partials");
    assert_never_explains(merger_of(list, 3), "folding the partials");
}

RUN_TESTS(CASE(small_dependent_members_take_one_dispatch), CASE(large_members_form_no_chain),
          CASE(independent_chains_run_side_by_side),
          CASE(a_step_follows_only_the_result_of_a_large_member),
          CASE(a_long_chain_keeps_its_order), CASE(a_tiny_step_after_two_sums_costs_no_dispatch),
          CASE(a_step_follows_a_scans_total_and_a_selects_number),
          CASE(a_fault_names_the_step_of_a_chain_and_its_position),
          CASE(a_chain_grows_into_endings_without_compiling),
          CASE(each_reader_of_a_result_folds_the_partials),
          CASE(a_result_that_is_also_read_as_an_array_gets_no_ending))
