/* Views that live only within a run, and the scratch that they share with the members. */
#include "plans.h"
#include "support/expressions.h"

enum {
    BYTES = 4 * MANY
};

static vkp_view words(uint64_t count) {
    return array_new(VKP_U32, count);
}

static uint64_t scratch_size(vkp_merger *merger) {
    return merger_info(merger).scratch_size;
}

TEST(a_needless_temporary_takes_no_scratch) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view t = temporary_of(merger, VKP_U32, MANY);
    vkp_view u = temporary_of(merger, VKP_U32, MANY);
    temporary_of(merger, VKP_U32, MANY);
    add_and_check(
        merger, MEMBERS(add_next(words(MANY + 1), t), increment(t, u), increment(u, words(MANY))));
    assert_int_equal(scratch_size(merger), 0);

    assert_ok(member_add(merger, increment(vkp_view_slice(u, 1, 100), words(100))));
    assert_in_range(scratch_size(merger), BYTES, BYTES + 256);
}

TEST(a_temporary_takes_scratch_only_as_far_as_it_is_used) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view t;
    assert_ok(vkp_merger_temporary(merger, VKP_U32, UINT64_C(1) << 36, &t));
    add_all(merger, MEMBERS(increment(unbacked(VKP_U32, MANY), t),
                            add_next(vkp_view_slice(t, 0, MANY), unbacked(VKP_U32, MANY - 1))));
    assert_in_range(scratch_size(merger), BYTES, BYTES + 256);
}

TEST(dependent_sorts_share_their_scratch) {
    vkp_view keys = unbacked(VKP_U32, 1 << 20);
    const member sort = SORT(.keys = keys, .output = keys);
    vkp_merger *merger = merger_of(&sort, 1);
    uint64_t of_one = scratch_size(merger);
    assert_true(of_one >= keys.size);
    for (int k = 1; k < 100; k++)
        assert_ok(member_add(merger, sort));
    assert_int_equal(scratch_size(merger), of_one);

    keys = unbacked(VKP_U32, 1 << 20);
    assert_ok(member_add(merger, SORT(.keys = keys, .output = keys)));
    assert_true(scratch_size(merger) >= 2 * of_one);
}

/* The first temporary is read last, so it must outlive all the others, which take turns. */
static size_t add_relay(vkp_merger *merger, member *list, vkp_view output) {
    enum {
        LEGS = 10
    };
    vkp_view first = temporary_of(merger, VKP_U32, MANY);
    vkp_view from = first;
    list[0] = add_next(words(MANY + 1), first);
    for (size_t k = 1; k <= LEGS; k++) {
        vkp_view to = temporary_of(merger, VKP_U32, from.count - 1);
        list[k] = add_next(from, to);
        from = to;
    }
    list[LEGS + 1] = add_next(from, vkp_view_slice(first, 0, FEW));
    list[LEGS + 2] = add_next(first, output);
    add_all(merger, list, LEGS + 3);
    return LEGS + 3;
}

TEST(temporaries_share_memory_by_lifetime) {
    member list[16];
    vkp_merger *merger = test_merger(NULL);
    check_merger(merger, list, add_relay(merger, list, words(MANY - 1)));
    assert_in_range(scratch_size(merger), 2 * BYTES, 3 * (BYTES + 256));
}

TEST(temporaries_lie_in_the_scratch_that_is_given) {
    member list[16];
    vkp_merger *merger = test_merger(NULL);
    size_t count = add_relay(merger, list, words(MANY - 1));
    check_merger(merger, list, count);

    vkp_view scratch = fill_constant(use_dirty_scratch(merger), 0);
    fill_between(list[0].kernel.views[1].view, 1, 1000);
    arrays_upload();
    assert_ok(vkp_merger_run(merger));
    for (size_t k = 0; k < count; k++)
        member_reference(list[k]);
    array_download(scratch);
    arrays_verify("given scratch");
    assert_int_not_equal(view_get(scratch, 0).bits, 0);

    assert_ok(vkp_merger_set_scratch(merger, vkp_view_slice(scratch, 0, scratch.count - 1)));
    assert_error(vkp_merger_build(merger), VKP_ERROR_VIEW, "the members need");
    assert_error(vkp_merger_set_scratch(merger, list[0].kernel.views[0].view), VKP_ERROR_VIEW,
                 "temporary");

    assert_ok(vkp_merger_set_scratch(merger, (vkp_view){0}));
    fill_constant(scratch, 0);
    check_merger(merger, list, count);
}

/* The copies run in the same levels, so they would spoil temporaries that they shared. */
TEST(a_merger_that_is_added_brings_copies_of_its_temporaries) {
    member list[32];
    vkp_merger *part = test_merger(NULL);
    vkp_merger *whole = test_merger(NULL);
    size_t count = add_relay(whole, list, words(MANY - 1));
    uint32_t dispatches = merger_info(whole).dispatches;
    count += add_relay(part, list + count, words(MANY - 1));
    assert_ok(vkp_merger_add_merger(whole, part));
    vkp_merger_clear(part);
    check_merger(whole, list, count);
    assert_dispatches(whole, dispatches);

    /* Only the last members, which write the same outputs, wait for their originals. */
    assert_ok(vkp_merger_add_merger(whole, whole));
    assert_dispatches(whole, dispatches + 1);
    fill_between(list[0].kernel.views[1].view, 1, 1000);
    check_merger(whole, list, count);
}

TEST(an_update_can_make_a_temporary_needed) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view t = temporary_of(merger, VKP_U32, MANY);
    member list[] = {increment(words(MANY), t), increment(t, words(MANY))};
    add_and_check(merger, list, 2);
    assert_int_equal(scratch_size(merger), 0);
    uint64_t compiled = test_compilations();
    list[1].map.input = vkp_view_slice(t, 1, MANY - 1);
    assert_ok(member_set(merger, 1, list[1]));
    check_merger(merger, list, 2);
    assert_int_equal(test_compilations(), compiled);
}

TEST(a_temporary_serves_only_its_merger_until_that_is_cleared) {
    vkp_merger *merger = test_merger(NULL);
    vkp_merger *other = test_merger(NULL);
    vkp_view x = unbacked(VKP_U32, FEW);
    const member writer = increment(x, temporary_of(merger, VKP_U32, FEW));
    assert_ok(member_add(other, increment(x, temporary_of(other, VKP_U32, FEW))));
    assert_error(member_add(other, writer), VKP_ERROR_VIEW, "temporary of another merger");
    assert_error(member_set(other, 0, writer), VKP_ERROR_VIEW, "temporary of another merger");
    assert_error(member_run(test_context(), writer), VKP_ERROR_VIEW, "temporary");
    assert_error(member_add(other, shift(x, vkp_value_from(writer.map.output), x)), VKP_ERROR_VIEW,
                 "temporary");
    assert_int_equal(vkp_merger_member_count(other), 1);

    assert_ok(member_add(merger, writer));
    vkp_merger_clear(merger);
    temporary_of(merger, VKP_U32, FEW);
    assert_error(member_add(merger, writer), VKP_ERROR_VIEW, "cleared");
}

TEST(a_temporary_must_be_written_before_it_is_read) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view x = unbacked(VKP_U32, FEW);
    vkp_view t = temporary_of(merger, VKP_U32, FEW);
    const member readers[] = {increment(t, x), increment(t, t), shift(x, vkp_value_from(t), x),
                              MAP(.input = x, .output = x, .count = vkp_view_slice(t, 0, 1))};
    add_all(merger, MEMBERS(increment(x, x), increment(x, x), increment(x, t)));
    vkp_merger_info info;
    for (size_t k = 0; k < LENGTH(readers); k++) {
        assert_ok(member_set(merger, 1, readers[k]));
        assert_error(vkp_merger_get_info(merger, &info), VKP_ERROR_VIEW,
                     "member 1 (map): it reads a temporary that no earlier member writes");
        assert_error(vkp_merger_run(merger), VKP_ERROR_VIEW, "no earlier member writes");
    }
    assert_ok(member_set(merger, 0, increment(x, t)));
    assert_ok(vkp_merger_get_info(merger, &info));
}

TEST(a_bad_temporary_is_refused) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view t;
    assert_error(vkp_merger_temporary(NULL, VKP_U32, 1, &t), VKP_ERROR_ARGUMENT, "merger");
    assert_error(vkp_merger_temporary(merger, VKP_U32, 1, NULL), VKP_ERROR_ARGUMENT, "view");
    assert_error(vkp_merger_temporary(merger, 0, 1, &t), VKP_ERROR_TYPE, "type");
    assert_error(vkp_merger_temporary(merger, VKP_U8, VKP_MAX_COUNT + 1, &t), VKP_ERROR_LIMIT,
                 "limit");
    assert_error(vkp_merger_temporary(merger, VKP_BYTES(64), VKP_MAX_COUNT, &t), VKP_ERROR_LIMIT,
                 "limit");
    t = temporary_of(merger, VKP_U32, FEW);
    assert_error(member_add(merger, increment(unbacked(VKP_U32, FEW), vkp_view_slice(t, 1, FEW))),
                 VKP_ERROR_VIEW, "slice");
}

RUN_TESTS(CASE(a_needless_temporary_takes_no_scratch),
          CASE(a_temporary_takes_scratch_only_as_far_as_it_is_used),
          CASE(dependent_sorts_share_their_scratch), CASE(temporaries_share_memory_by_lifetime),
          CASE(temporaries_lie_in_the_scratch_that_is_given),
          CASE(a_merger_that_is_added_brings_copies_of_its_temporaries),
          CASE(an_update_can_make_a_temporary_needed),
          CASE(a_temporary_serves_only_its_merger_until_that_is_cleared),
          CASE(a_temporary_must_be_written_before_it_is_read), CASE(a_bad_temporary_is_refused))
