#include "support/program.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_PROGRAM_LENGTH = 4096
};

static member members[MAX_PROGRAM_LENGTH];
static uint32_t length;

/* Kept here so that it is destroyed after a failure too. */
static vkp_merger *current;

static vkp_merger *new_merger(void) {
    vkp_merger_destroy(current);
    current = NULL;
    assert_ok(vkp_merger_create(test_context(), NULL, &current));
    return current;
}

void program_add(member m) {
    assert_true(length < MAX_PROGRAM_LENGTH);
    members[length++] = m;
}

vkp_merger_info merger_info(vkp_merger *merger) {
    vkp_merger_info info;
    assert_ok(vkp_merger_get_info(merger, &info));
    return info;
}

vkp_view use_dirty_scratch(vkp_merger *merger) {
    vkp_view scratch = array_new(VKP_U32, (merger_info(merger).scratch_size + 3) / 4);
    assert_ok(vkp_merger_set_scratch(merger, scratch));
    return scratch;
}

void assert_runs_with_fault(vkp_merger *merger, vkp_fault expected) {
    assert_error(vkp_merger_run(merger), expected.result, "");
    vkp_fault got = vkp_merger_fault(merger);
    assert_int_equal(got.result, expected.result);
    if (got.result != VKP_OK &&
        (got.member != expected.member || got.position != expected.position))
        test_fail("expected a fault in member %u at %" PRIu64 ", got one in %u at %" PRIu64,
                  expected.member, expected.position, got.member, got.position);
}

/* Returns the first fault, and writes each member's result to results, if given. */
static vkp_fault run_reference(const member *list, size_t count, vkp_result *results) {
    vkp_fault first = {.result = VKP_OK};
    for (uint32_t k = 0; k < count; k++) {
        vkp_fault fault = member_reference(list[k]);
        fault.member = k;
        if (results)
            results[k] = fault.result;
        if (first.result == VKP_OK)
            first = fault;
    }
    return first;
}

void check_merger(vkp_merger *merger, const member *list, size_t count) {
    arrays_upload();
    assert_runs_with_fault(merger, run_reference(list, count, NULL));
    arrays_verify("merger");
}

void refill(vkp_merger *merger, const member *list, size_t count) {
    vkp_merger_clear(merger);
    for (size_t k = 0; k < count; k++)
        assert_ok(member_add(merger, list[k]));
}

vkp_merger *merger_of(const member *list, size_t count) {
    vkp_merger *merger = test_merger(NULL);
    refill(merger, list, count);
    return merger;
}

void run_and_download(member m, vkp_view result) {
    arrays_upload();
    assert_ok(member_run(test_context(), m));
    array_download(result);
    arrays_verify("alone");
}

static vkp_merger_info check_program(bool also_alone) {
    vkp_result results[MAX_PROGRAM_LENGTH] = {VKP_OK};
    vkp_merger *merger = new_merger();
    refill(merger, members, length);
    vkp_view scratch = use_dirty_scratch(merger);
    arrays_upload();
    assert_runs_with_fault(merger, run_reference(members, length, results));
    array_download(scratch);
    arrays_verify("merged");
    if (also_alone) {
        arrays_rewind();
        for (uint32_t k = 0; k < length; k++)
            assert_error(member_run(test_context(), members[k]), results[k], "");
        array_download(scratch);
        arrays_verify("alone");
    }
    length = 0;
    return merger_info(merger);
}

vkp_merger_info program_check(void) {
    return check_program(true);
}

vkp_merger_info program_check_merged(void) {
    return check_program(false);
}

vkp_merger_info program_separate_info(void) {
    vkp_merger *merger = NULL;
    assert_ok(vkp_merger_create(test_context(), &(vkp_merger_desc){.separate = true}, &merger));
    refill(merger, members, length);
    vkp_merger_info info = merger_info(merger);
    vkp_merger_destroy(merger);
    return info;
}

vkp_merger_info check(member m) {
    program_add(m);
    return program_check();
}

void assert_refused_at(member m, vkp_result code, const char *words, const char *file, int line) {
    vkp_merger *merger = new_merger();
    assert_result_at(member_add(merger, m), code, words, file, line);
    assert_int_equal(vkp_merger_member_count(merger), 0);
    assert_result_at(member_run(test_context(), m), code, words, file, line);
}

void program_release(void) {
    vkp_merger_destroy(current);
    current = NULL;
    length = 0;
    arrays_release();
}
