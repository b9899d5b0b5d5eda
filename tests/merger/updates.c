/* Replacing one member of a built merger. */
#include "merger/mixed.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"
#include "support/vulkan_spy.h"

static member word_sum(uint64_t n) {
    return REDUCE(.input = array_anywhere(VKP_U32, n), .output = array_new(VKP_U32, 1));
}

TEST(new_views_sizes_and_values_compile_nothing) {
    enum {
        COUNT = 100,
        KINDS = 5
    };
    static member list[COUNT];
    memcpy(list, mixed_members(COUNT, KINDS, 3000), sizeof list);
    vkp_merger *merger = merger_of(list, COUNT);
    check_merger(merger, list, COUNT);
    uint64_t compiled = test_compilations();
    spy_reset();
    for (int round = 0; round < 30; round++) {
        uint32_t index = (uint32_t)random_below(COUNT);
        list[index] = mixed_members(KINDS, KINDS, round % 2 ? 50000 : 50)[index % KINDS];
        assert_ok(member_set(merger, index, list[index]));
        check_merger(merger, list, COUNT);
    }
    assert_int_equal(test_compilations(), compiled);
    assert_int_equal(spy_calls("vkCreateComputePipelines"), 0);
    assert_int_equal(merger_info(merger).dispatches, 1);
}

TEST(a_new_value_allocates_and_submits_nothing) {
    member list[] = {word_sum(100000),
                     blend_kernel(array_new(VKP_U32, 500), array_new(VKP_U32, 500), vkp_u32(0))};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    check_merger(merger, list, LENGTH(list));
    for (uint32_t round = 1; round < 5; round++) {
        list[1].kernel.values[0].value =
            round % 2 ? vkp_u32(round) : vkp_value_from(array_new(VKP_U32, 1));
        spy_reset();
        assert_ok(member_set(merger, 1, list[1]));
        assert_ok(vkp_merger_build(merger));
        assert_int_equal(spy_calls("vkAllocateMemory"), 0);
        assert_int_equal(spy_calls("vkQueueSubmit"), 0);
        assert_int_equal(spy_calls("vkCreateComputePipelines"), 0);
        check_merger(merger, list, LENGTH(list));
    }
}

TEST(a_member_grows_and_shrinks_between_its_neighbours) {
    static const uint64_t sizes[] = {0, 1, 1000000, 3, 300000, 0};
    member list[] = {word_sum(200000), word_sum(5), word_sum(200000)};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    for (size_t k = 0; k < LENGTH(sizes); k++) {
        list[1] = word_sum(sizes[k]);
        assert_ok(member_set(merger, 1, list[1]));
        check_merger(merger, list, LENGTH(list));
        assert_int_equal(merger_info(merger).total_size, 400000 + sizes[k]);
    }
}

TEST(new_views_make_and_break_dependencies) {
    vkp_view middle = array_new(VKP_U32, 200000);
    member list[] = {blend_kernel(array_new(VKP_U32, middle.count), middle, vkp_u32(1)),
                     word_sum(middle.count)};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    for (uint32_t round = 0; round < 4; round++) {
        list[1].reduce.input = round % 2 ? middle : array_new(VKP_U32, middle.count);
        assert_ok(member_set(merger, 1, list[1]));
        check_merger(merger, list, LENGTH(list));
        assert_int_equal(merger_info(merger).dispatches, 1 + round % 2);
    }
}

TEST(a_member_becomes_another_primitive) {
    member list[] = {word_sum(5000), word_sum(5000), word_sum(5000)};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    const member replacements[] = {SCATTER(.input = list[0].reduce.input,
                                           .indices = array_of_indices(VKP_U32, 5000, 5000),
                                           .output = list[2].reduce.input),
                                   word_sum(9)};
    for (size_t k = 0; k < LENGTH(replacements); k++) {
        check_merger(merger, list, LENGTH(list));
        list[1] = replacements[k];
        assert_ok(member_set(merger, 1, list[1]));
    }
    check_merger(merger, list, LENGTH(list));
}

TEST(a_refused_update_changes_nothing) {
    member m = word_sum(5000);
    vkp_merger *merger = merger_of(&m, 1);
    assert_ok(vkp_merger_build(merger));
    assert_error(member_set(merger, 1, word_sum(9)), VKP_ERROR_ARGUMENT, "member");
    assert_error(member_set(merger, 0, REDUCE(.input = m.reduce.input, .output = m.reduce.input)),
                 VKP_ERROR_OVERLAP, "overlap");
    check_merger(merger, &m, 1);
}

/* The sparse read only seems to overlap the first member, until that one moves. */
TEST(a_seeming_dependency_becomes_real) {
    vkp_view pool = array_new(VKP_U32, 300);
    vkp_view moved = vkp_view_slice(pool, 4, 2);
    vkp_view sparse = vkp_view_slice(pool, 0, 2);
    moved.stride = 12;
    sparse.stride = 1024;
    member list[] = {MAP(.input = array_new(VKP_U32, 2), .output = moved),
                     MAP(.input = array_new(VKP_U32, 16), .output = vkp_view_slice(pool, 8, 16)),
                     MAP(.input = sparse, .output = array_new(VKP_U32, 2))};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    check_merger(merger, list, LENGTH(list));
    list[0].map.output.offset = pool.offset;
    assert_ok(member_set(merger, 0, list[0]));
    assert_int_equal(merger_info(merger).barriers, 1);
    check_merger(merger, list, LENGTH(list));
}

RUN_TESTS(CASE(a_seeming_dependency_becomes_real), CASE(new_views_sizes_and_values_compile_nothing),
          CASE(a_new_value_allocates_and_submits_nothing),
          CASE(a_member_grows_and_shrinks_between_its_neighbours),
          CASE(new_views_make_and_break_dependencies), CASE(a_member_becomes_another_primitive),
          CASE(a_refused_update_changes_nothing))
