/* A merger as an object: nesting, clearing, what it tells, its faults and its limits. */
#include "support/commands.h"
#include "support/expressions.h"
#include "support/program.h"
#include "support/samples.h"
#include "support/vulkan_spy.h"

#include <stdio.h>

static vkp_view words(uint64_t count) {
    return array_new(VKP_U32, count);
}

static member sum_of(vkp_view input) {
    return REDUCE(.input = input, .output = words(1));
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

TEST(an_empty_merger_does_nothing) {
    vkp_merger *merger = test_merger(NULL);
    assert_ok(vkp_merger_run(merger));
    commands c = commands_create(vkp_context_handles(test_context()));
    commands_record(&c, merger);
    commands_destroy(&c);
    assert_int_equal(spy_calls("vkCmdDispatch"), 0);
    vkp_merger_info info = merger_info(merger);
    assert_int_equal(info.members + info.dispatches + info.total_size + info.workgroups, 0);
}

TEST(nesting_copies_the_members_as_they_are) {
    vkp_view values = words(5000);
    member step = blend_kernel(words(5000), values, vkp_u32(1));
    const member list[] = {sum_of(values), step, sum_of(values), step};
    vkp_merger *outer = merger_of(list, 1);
    vkp_merger *inner = NULL;
    assert_ok(vkp_merger_create(test_context(), NULL, &inner));
    refill(inner, &list[1], 2);
    assert_ok(vkp_merger_add_merger(outer, inner));
    assert_ok(member_set(inner, 0, sum_of(values)));
    vkp_merger_destroy(inner);
    assert_ok(member_add(outer, step));
    assert_int_equal(vkp_merger_member_count(outer), LENGTH(list));
    check_merger(outer, list, LENGTH(list));
}

TEST(a_merger_can_be_added_to_itself) {
    member step = blend_kernel(words(100), words(100), vkp_u32(1));
    member list[64];
    for (size_t k = 0; k < LENGTH(list); k++)
        list[k] = step;
    vkp_merger *merger = merger_of(list, 1);
    while (vkp_merger_member_count(merger) < LENGTH(list))
        assert_ok(vkp_merger_add_merger(merger, merger));
    check_merger(merger, list, LENGTH(list));
}

TEST(a_merger_of_another_context_is_refused) {
    vkp_merger *first = test_merger(NULL);
    test_use_tuning(VKP_TUNING_SMALL_WINDOWS);
    assert_error(vkp_merger_add_merger(first, test_merger(NULL)), VKP_ERROR_ARGUMENT, "context");
}

TEST(clearing_forgets_the_members) {
    member first = sum_of(words(300000));
    member second = sum_of(words(70));
    vkp_merger *merger = merger_of(&first, 1);
    assert_ok(vkp_merger_build(merger));
    vkp_merger_clear(merger);
    assert_int_equal(vkp_merger_member_count(merger), 0);
    check_merger(merger, NULL, 0);
    assert_ok(member_add(merger, second));
    check_merger(merger, &second, 1);
}

TEST(descriptors_are_copied_with_their_strings) {
    char map[] = "x + 1";
    member m = MAP(.input = words(100), .output = words(100), .fusion = {.map = map});
    vkp_merger *merger = merger_of(&m, 1);
    map[4] = '2';
    m.map.fusion.map = x_plus_one();
    check_merger(merger, &m, 1);
}

TEST(recording_needs_a_build) {
    member m = sum_of(words(100));
    vkp_merger *merger = merger_of(&m, 1);
    commands c = commands_create(vkp_context_handles(test_context()));
    commands_begin(&c);
    assert_error(vkp_merger_record(merger, c.buffer, NULL), VKP_ERROR_STATE, "buil");
    assert_ok(vkp_merger_build(merger));
    assert_ok(member_add(merger, m));
    assert_error(vkp_merger_record(merger, c.buffer, NULL), VKP_ERROR_STATE, "buil");
    assert_int_equal(spy_calls("vkCmdDispatch"), 0);
    commands_destroy(&c);
}

TEST(info_source_and_explanation_compile_nothing) {
    vkp_view middle = words(100000);
    const member list[] = {
        MAP(.name = "producer", .input = words(100000), .output = middle,
            .fusion = {.map = "x * 271828u"}),
        MAP(.input = words(30), .output = words(30), .fusion = {.map = "x * 271828u"}),
        REDUCE(.name = "consumer", .input = vkp_view_slice(middle, 1, 99999), .output = words(1))};
    uint64_t compiled = test_compilations();
    vkp_merger *merger = merger_of(list, LENGTH(list));
    vkp_merger_info info = merger_info(merger);
    assert_int_equal(info.members, 3);
    assert_int_equal(info.dispatches, 2);
    assert_int_equal(info.barriers, 1);
    assert_int_equal(info.total_size, 200029);

    const char *text = NULL;
    assert_ok(vkp_merger_source(merger, &text));
    assert_int_equal(strncmp(text, "#version", 8), 0);
    assert_int_equal(1 + occurrences(text, "\n#version"), occurrences(text, "void main("));
    assert_contains(text, "271828u");
    const char *without_repeat = NULL;
    assert_ok(vkp_merger_source(merger_of((member[]){list[0], list[2]}, 2), &without_repeat));
    assert_string_equal(text, without_repeat);

    assert_ok(vkp_merger_explain(merger, &text));
    static const char *const parts[] = {"dispatch", "offset tree", "barrier", "producer",
                                        "consumer"};
    for (size_t k = 0; k < LENGTH(parts); k++)
        assert_contains(text, parts[k]);
    assert_int_equal(test_compilations(), compiled);
}

TEST(explanation_gives_the_reason_for_a_split) {
    member list[] = {workgroup_numbering_kernel(words(9)), workgroup_numbering_kernel(words(9))};
    list[1].kernel.workgroup_size = 2;
    const char *text = NULL;
    assert_ok(vkp_merger_explain(merger_of(list, LENGTH(list)), &text));
    assert_contains(text, "workgroup size");
}

TEST(the_earliest_members_fault_is_reported_once) {
    vkp_view good = fill_constant(words(9000), 0);
    vkp_view late = array_copy(good, (layout){0});
    vkp_view early = array_copy(good, (layout){0});
    view_set(late, 8000, whole_number(5));
    view_set(early, 3, whole_number(5));
    const member list[] = {GATHER(.input = words(5), .indices = good, .output = words(9000)),
                           GATHER(.input = words(5), .indices = late, .output = words(9000)),
                           GATHER(.input = words(5), .indices = early, .output = words(9000))};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    check_merger(merger, list, LENGTH(list));
    assert_int_equal(vkp_merger_fault(merger).member, 1);
    view_set(late, 8000, whole_number(4));
    check_merger(merger, list, LENGTH(list));
    assert_int_equal(vkp_merger_fault(merger).member, 2);
    view_set(early, 3, whole_number(4));
    check_merger(merger, list, LENGTH(list));
    assert_int_equal(vkp_merger_fault(merger).result, VKP_OK);
}

TEST(a_broken_member_can_be_replaced) {
    member list[] = {sum_of(words(100)),
                     MAP(.input = words(9), .output = words(9), .fusion = {.map = "typo"})};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    assert_error(vkp_merger_run(merger), VKP_ERROR_COMPILE, "typo");
    list[1].map.fusion.map = x_plus_one();
    assert_ok(member_set(merger, 1, list[1]));
    check_merger(merger, list, LENGTH(list));
}

TEST(too_many_members_are_refused) {
    member m = MAP(.input = words(0), .output = words(0));
    vkp_merger *merger = merger_of(&m, 1);
    while (vkp_merger_member_count(merger) < VKP_MAX_MEMBERS)
        assert_ok(vkp_merger_add_merger(merger, merger));
    assert_error(member_add(merger, m), VKP_ERROR_LIMIT, "members");
    assert_error(vkp_merger_add_merger(merger, merger), VKP_ERROR_LIMIT, "members");
    assert_int_equal(vkp_merger_member_count(merger), VKP_MAX_MEMBERS);
}

static member fill_with(uint32_t constant, char text[16]) {
    snprintf(text, 16, "%u", constant);
    return MAP(.output = words(1), .fusion = {.map = text});
}

TEST(too_many_kinds_are_refused_before_compiling) {
    uint64_t compiled = test_compilations();
    vkp_merger *merger = test_merger(NULL);
    char text[16];
    for (uint32_t k = 0; k < VKP_MAX_KINDS; k++)
        assert_ok(member_add(merger, fill_with(k, text)));
    assert_error(member_add(merger, fill_with(VKP_MAX_KINDS, text)), VKP_ERROR_LIMIT, "kinds");
    assert_ok(member_add(merger, fill_with(0, text)));
    assert_int_equal(test_compilations(), compiled);
}

TEST(replaced_kinds_do_not_count) {
    char text[16];
    member m = fill_with(0, text);
    vkp_merger *merger = merger_of(&m, 1);
    for (uint32_t k = 1; k <= 2 * VKP_MAX_KINDS; k++) {
        m = fill_with(k, text);
        assert_ok(member_set(merger, 0, m));
    }
    arrays_upload();
    assert_ok(vkp_merger_run(merger));
    array_download(m.map.output);
    assert_array(m.map.output, 2 * VKP_MAX_KINDS);
}

/* These views name no real memory, and are refused before anything could touch it. */
TEST(sizes_past_the_limits_are_refused) {
    const uint64_t nowhere = UINT64_C(1) << 56;
    assert_refused(
        REDUCE(.input = vkp_view_at(nowhere, VKP_U8, VKP_MAX_COUNT + 1), .output = words(1)),
        VKP_ERROR_LIMIT, "input");
    vkp_view keys = vkp_view_at(nowhere, VKP_U8, VKP_MAX_SORT_COUNT + 1);
    assert_refused(SORT(.keys = keys, .output = keys), VKP_ERROR_LIMIT, "keys");
    assert_refused(KERNEL(.body = "", .size = VKP_MAX_COUNT + 1), VKP_ERROR_LIMIT, "size");
    assert_refused(KERNEL(.body = "", .size = 1, .per_workgroup = true, .shared_words = 1U << 30),
                   VKP_ERROR_LIMIT, "shared");
    assert_refused(KERNEL(.body = "", .size = 1, .per_workgroup = true, .workgroup_size = 1U << 20),
                   VKP_ERROR_LIMIT, "workgroup");
}

RUN_TESTS(CASE(an_empty_merger_does_nothing), CASE(nesting_copies_the_members_as_they_are),
          CASE(a_merger_can_be_added_to_itself), CASE(a_merger_of_another_context_is_refused),
          CASE(clearing_forgets_the_members), CASE(descriptors_are_copied_with_their_strings),
          CASE(recording_needs_a_build), CASE(info_source_and_explanation_compile_nothing),
          CASE(explanation_gives_the_reason_for_a_split),
          CASE(the_earliest_members_fault_is_reported_once), CASE(a_broken_member_can_be_replaced),
          CASE(too_many_members_are_refused), CASE(too_many_kinds_are_refused_before_compiling),
          CASE(replaced_kinds_do_not_count), CASE(sizes_past_the_limits_are_refused))
