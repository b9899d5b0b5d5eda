/* The Vulkan calls that a merger really makes. */
#include "merger/mixed.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"
#include "support/vulkan_spy.h"

static vkp_merger *check_dispatches(const member *list, uint32_t count, uint64_t dispatches) {
    vkp_merger *merger = merger_of(list, count);
    spy_reset();
    check_merger(merger, list, count);
    assert_int_equal(spy_calls("vkCmdDispatch"), dispatches);
    assert_int_equal(merger_info(merger).dispatches, dispatches);
    return merger;
}

TEST(mixed_members_make_one_dispatch) {
    check_dispatches(mixed_members(4, 4, 50000), 4, 1);
    check_dispatches(mixed_members(25, 4, 50000), 25, 1);
    check_dispatches(mixed_members(1000, 4, 4096), 1000, 1);
}

/* The offset tree outgrows the push constants, and then gains levels, somewhere in this range. */
TEST(any_number_of_members_finds_its_own_arguments) {
    vkp_merger *merger = test_merger(NULL);
    for (uint32_t count = 4; count <= 4097;
         count = count < 65 ? count + 1 : (uint32_t)next_boundary_size(count)) {
        test_note("with %u members", count);
        member *list = mixed_members(count, 4, 40);
        refill(merger, list, count);
        check_merger(merger, list, count);
    }
}

TEST(a_hundred_thousand_members_of_sixteen_kinds) {
    enum {
        COUNT = 100000
    };
    vkp_merger_info info =
        merger_info(check_dispatches(mixed_members(COUNT, MIXED_KINDS, 40), COUNT, 1));
    assert_true(info.table_size + info.scratch_size < 256 * COUNT);
}

TEST(sizes_number_and_order_compile_nothing) {
    check_dispatches(mixed_members(4, 4, 10), 4, 1);
    uint64_t compiled = test_compilations();
    for (uint32_t count = 4; count < 2000; count *= 3) {
        member *list = mixed_members(count, 4, 50000 / count);
        for (uint32_t k = 1; k < count; k++) {
            member *other = &list[random_below(k + 1)];
            member moved = *other;
            *other = list[k];
            list[k] = moved;
        }
        check_dispatches(list, count, 1);
        assert_int_equal(spy_calls("vkCreateComputePipelines"), 0);
    }
    assert_int_equal(test_compilations(), compiled);
}

TEST(every_primitive_resizes_without_compiling) {
    uint64_t compiled = 0;
    for (uint64_t n = 1; n < 400000; n = 8 * n + 1) {
        test_note("with %zu elements", (size_t)n);
        vkp_view words = array_anywhere(VKP_U32, n);
        const member list[] = {
            REDUCE(.input = words, .output = array_new(VKP_U32, 1)),
            REDUCE(.input = words, .segments = {.offsets = array_of_offsets(VKP_U32, 9, n)},
                   .output = array_new(VKP_U32, 9)),
            SCAN(.input = words, .output = array_anywhere(VKP_U32, n)),
            SELECT(.input = words, .where = x_is_odd(), .output = array_anywhere(VKP_U32, n)),
            SCATTER(.input = words, .indices = array_of_indices(VKP_U32, n, n),
                    .output = array_anywhere(VKP_U32, n))};
        check_merger(merger_of(list, LENGTH(list)), list, LENGTH(list));
        if (n == 1)
            compiled = test_compilations();
        assert_int_equal(test_compilations(), compiled);
    }
}

TEST(separate_gives_each_member_a_dispatch) {
    member *list = mixed_members(25, 4, 5000);
    vkp_merger *merger = test_merger(&(vkp_merger_desc){.separate = true});
    refill(merger, list, 25);
    spy_reset();
    check_merger(merger, list, 25);
    assert_int_equal(spy_calls("vkCmdDispatch"), 25);
    assert_int_equal(merger_info(merger).barriers, 0);
}

/* 65,535 workgroups is the least that a device must allow along one axis. */
TEST(members_lie_on_both_sides_of_65535_workgroups) {
    test_use_tuning(VKP_TUNING_MINIMUM_LIMITS);
    vkp_view words = array_new(VKP_U32, 300000);
    const member list[] = {
        workgroup_numbering_kernel(array_new(VKP_U32, 65534)),
        REDUCE(.input = words, .output = array_new(VKP_U32, 1)),
        SCAN(.input = words, .output = array_new(VKP_U32, words.count)),
        SELECT(.input = words, .where = x_is_odd(), .output = array_new(VKP_U32, words.count)),
        workgroup_numbering_kernel(array_new(VKP_U32, 65537))};
    assert_true(merger_info(check_dispatches(list, LENGTH(list), 1)).workgroups > 2 * 65535);
}

RUN_TESTS(CASE(mixed_members_make_one_dispatch),
          CASE(any_number_of_members_finds_its_own_arguments),
          CASE(a_hundred_thousand_members_of_sixteen_kinds),
          CASE(sizes_number_and_order_compile_nothing),
          CASE(every_primitive_resizes_without_compiling),
          CASE(separate_gives_each_member_a_dispatch),
          CASE(members_lie_on_both_sides_of_65535_workgroups))
