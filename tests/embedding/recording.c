/* Recording into the application's command buffers: replay, frames in flight and their status. */
#include "fixtures/application.h"
#include "fixtures/device_allocator.h"
#include "fixtures/host_allocator.h"
#include "fixtures/workload.h"
#include "support/commands.h"
#include "support/vulkan_functions.h"
#include "support/vulkan_spy.h"

#include <string.h>

enum {
    FRAMES_IN_FLIGHT = 3
};

static vkp_adopt_desc adopt_with_counted_memory(void) {
    vkp_adopt_desc desc = application_start(ALL_FEATURES);
    device_allocator_install(&desc);
    desc.options.allocation_callbacks = host_allocator();
    application_adopt(&desc);
    return desc;
}

static commands new_commands(void) {
    return commands_create(vkp_context_handles(test_context()));
}

#define NAME(name, parameters, arguments) #name,

static void assert_only_commands_were_called(void) {
    static const char *const names[] = {FALLIBLE_FUNCTIONS(NAME) VOID_FUNCTIONS(NAME)};
    for (size_t k = 0; k < LENGTH(names); k++)
        if (strncmp(names[k], "vkCmd", strlen("vkCmd")) != 0 && spy_calls(names[k]))
            test_fail("recording called %s", names[k]);
}

TEST(recording_only_records_and_the_result_can_be_replayed) {
    adopt_with_counted_memory();
    vkp_merger *merger = test_merger(NULL);
    const workload *work = workload_create((workload_desc){.size = 20011});
    workload_add(work, merger);
    arrays_upload();
    workload_expect(work);
    spy_reset();
    assert_ok(vkp_merger_build(merger));
    assert_int_equal(spy_calls("vkQueueSubmit"), 0);
    vkp_merger_info info;
    assert_ok(vkp_merger_get_info(merger, &info));

    commands c = new_commands();
    uint64_t allocations = host_allocations() + device_allocations();
    uint64_t compiled = vkp_context_get_stats(test_context()).shaders_compiled;
    for (vkp_ticket expected = 1; expected <= 100; expected++) {
        spy_reset();
        assert_int_equal(commands_record(&c, merger), expected);
        assert_only_commands_were_called();
        assert_int_equal(spy_calls("vkCmdDispatch"), info.dispatches);
    }
    assert_int_equal(host_allocations() + device_allocations(), allocations);
    assert_int_equal(vkp_context_get_stats(test_context()).shaders_compiled, compiled);

    for (int replay = 0; replay < 3; replay++) {
        arrays_rewind();
        commands_run(&c);
        assert_ok(vkp_merger_status(merger, 100));
        arrays_verify("replayed");
    }
    commands_destroy(&c);
}

TEST(a_replay_reads_the_data_of_its_time) {
    vkp_view count = ARRAY(VKP_U32, 0);
    member sum = random_sum(200000);
    sum.reduce.count = count;
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, sum));
    assert_ok(vkp_merger_build(merger));
    commands c = new_commands();
    commands_record(&c, merger);
    const int64_t counts[] = {200000, 0, 70001, 1, 199999};
    for (size_t k = 0; k < LENGTH(counts); k++) {
        view_set(count, 0, whole_number(counts[k]));
        fill_between(sum.reduce.input, 0, 1000);
        arrays_upload();
        commands_run(&c);
        member_reference(sum);
        arrays_verify("replayed");
    }
    commands_destroy(&c);
}

TEST(only_a_built_merger_is_recorded) {
    vkp_merger *merger = test_merger(NULL);
    commands c = new_commands();
    commands_begin(&c);
    assert_ok(member_add(merger, random_sum(10)));
    assert_error(vkp_merger_record(merger, c.buffer, NULL), VKP_ERROR_STATE, "build");
    assert_ok(vkp_merger_build(merger));
    assert_error(vkp_merger_record(merger, VK_NULL_HANDLE, NULL), VKP_ERROR_ARGUMENT, "command");
    assert_error(vkp_merger_status(merger, 1), VKP_ERROR_ARGUMENT, "ticket");
    assert_ok(member_set(merger, 0, random_sum(20)));
    assert_error(vkp_merger_record(merger, c.buffer, NULL), VKP_ERROR_STATE, "build");
    assert_int_equal(spy_calls("vkCmdDispatch"), 0);
    commands_destroy(&c);
}

TEST(recordings_in_one_command_buffer_keep_their_arguments_and_order) {
    vkp_view sums = array_new(VKP_U32, 2);
    vkp_view total = array_new(VKP_U32, 1);
    member steps[] = {REDUCE(.input = ARRAY(VKP_U32, 1, 2), .output = vkp_view_slice(sums, 0, 1)),
                      REDUCE(.input = ARRAY(VKP_U32, 10, 20), .output = vkp_view_slice(sums, 1, 1)),
                      REDUCE(.input = sums, .output = total)};
    arrays_upload();
    vkp_merger *merger = test_merger(NULL);
    commands c = new_commands();
    commands_begin(&c);
    for (size_t k = 0; k < LENGTH(steps); k++) {
        assert_ok(member_add(merger, steps[k]));
        assert_ok(vkp_merger_build(merger));
        assert_ok(vkp_merger_record(merger, c.buffer, NULL));
        vkp_merger_clear(merger);
    }
    commands_end(&c);
    commands_run(&c);
    array_download(sums);
    array_download(total);
    assert_array(sums, 3, 30);
    assert_array(total, 33);
    commands_destroy(&c);
}

static member gather_by(vkp_view indices) {
    return GATHER(.input = ARRAY(VKP_U32, 10, 20, 30), .indices = indices,
                  .output = array_new(VKP_U32, indices.count));
}

TEST(frames_in_flight_keep_their_arguments_and_their_faults) {
    adopt_with_counted_memory();
    /* The sums grow, so that later frames outgrow the earlier ones' scratch. */
    member frames[FRAMES_IN_FLIGHT][2] = {{random_sum(1000), gather_by(ARRAY(VKP_U32, 2, 1))},
                                          {random_sum(200000), gather_by(ARRAY(VKP_U32, 0, 1, 7))},
                                          {random_sum(3000000), gather_by(ARRAY(VKP_U32, 0))}};
    arrays_upload();
    vkp_merger *merger = test_merger(NULL);
    commands slots[FRAMES_IN_FLIGHT];
    vkp_ticket tickets[FRAMES_IN_FLIGHT];
    application_pause_queue();
    for (size_t k = 0; k < FRAMES_IN_FLIGHT; k++) {
        vkp_merger_clear(merger);
        for (size_t m = 0; m < LENGTH(frames[k]); m++) {
            assert_ok(member_add(merger, frames[k][m]));
            member_reference(frames[k][m]);
        }
        assert_ok(vkp_merger_build(merger));
        slots[k] = new_commands();
        tickets[k] = commands_record(&slots[k], merger);
        commands_submit(&slots[k]);
    }
    assert_int_equal(vkGetFenceStatus(slots[0].device, slots[0].fence), VK_NOT_READY);
    application_resume_queue();
    for (size_t k = 0; k < FRAMES_IN_FLIGHT; k++) {
        commands_wait(&slots[k]);
        commands_destroy(&slots[k]);
    }

    arrays_verify("three frames");
    assert_ok(vkp_merger_status(merger, tickets[0]));
    assert_ok(vkp_merger_status(merger, tickets[2]));
    assert_error(vkp_merger_status(merger, tickets[1]), VKP_ERROR_INDEX, "");
    assert_int_equal(vkp_merger_fault(merger).member, 1);
    assert_int_equal(vkp_merger_fault(merger).position, 2);
    assert_ok(vkp_merger_status(merger, tickets[1])); /* asking cleared it */
}

TEST(a_failed_build_spares_the_frame_in_flight) {
    adopt_with_counted_memory();
    member frames[] = {random_sum(200000), random_sum(300000)};
    arrays_upload();
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, frames[0]));
    assert_ok(vkp_merger_build(merger));
    commands c = new_commands();
    vkp_ticket ticket = commands_record(&c, merger);

    assert_ok(member_set(merger, 0, frames[1]));
    device_allocator_fail(1);
    assert_error(vkp_merger_build(merger), VKP_ERROR_DEVICE_MEMORY, "memory");
    commands_run(&c);
    assert_ok(vkp_merger_status(merger, ticket));
    member_reference(frames[0]);
    arrays_verify("recorded before the failure");

    assert_ok(vkp_merger_run(merger));
    member_reference(frames[1]);
    arrays_verify("built after the failure");
    commands_destroy(&c);
}

TEST(a_retired_frame_leaves_no_fault_to_the_next) {
    member bad = gather_by(ARRAY(VKP_U32, 7));
    member good = gather_by(ARRAY(VKP_U32, 1));
    arrays_upload();
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, bad));
    commands c = new_commands();
    for (int frame = 0; frame < 8; frame++) {
        bool is_bad = frame < 4;
        assert_ok(member_set(merger, 0, is_bad ? bad : good));
        assert_ok(vkp_merger_build(merger));
        vkp_ticket ticket = commands_record(&c, merger);
        commands_run(&c);
        if (!is_bad)
            assert_ok(vkp_merger_status(merger, ticket));
        vkp_merger_retire(merger, ticket);
    }
    commands_destroy(&c);
}

TEST(a_frame_loop_that_retires_stops_allocating) {
    enum {
        WARM_FRAMES = 1100, /* a merger remembers its last 1,024 updates */
        FRAMES = 2500,
        SIZE = 100
    };
    adopt_with_counted_memory();
    vkp_view input = array_new(VKP_U32, SIZE + FRAMES);
    vkp_view sums = array_new(VKP_U32, FRAMES);
    arrays_upload();
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, REDUCE(.input = input, .output = sums)));
    commands slots[FRAMES_IN_FLIGHT] = {new_commands(), new_commands(), new_commands()};
    vkp_ticket tickets[FRAMES_IN_FLIGHT] = {0};
    uint64_t warm_host_bytes = 0;
    uint64_t warm_device_allocations = 0;

    for (uint64_t frame = 0; frame < FRAMES + FRAMES_IN_FLIGHT; frame++) {
        size_t slot = frame % FRAMES_IN_FLIGHT;
        if (frame >= FRAMES_IN_FLIGHT) {
            commands_wait(&slots[slot]);
            assert_ok(vkp_merger_status(merger, tickets[slot]));
            vkp_merger_retire(merger, tickets[slot]);
        }
        if (frame >= FRAMES)
            continue;
        member sum = REDUCE(.input = vkp_view_slice(input, frame, SIZE),
                            .output = vkp_view_slice(sums, frame, 1));
        member_reference(sum);
        assert_ok(member_set(merger, 0, sum));
        assert_ok(vkp_merger_build(merger));
        tickets[slot] = commands_record(&slots[slot], merger);
        commands_submit(&slots[slot]);
        if (frame == WARM_FRAMES) {
            warm_host_bytes = vkprim_bytes_live();
            warm_device_allocations = device_allocations();
        }
    }
    assert_int_equal(vkprim_bytes_live(), warm_host_bytes);
    assert_int_equal(device_allocations(), warm_device_allocations);
    arrays_verify("all frames");
    for (size_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++)
        commands_destroy(&slots[slot]);
}

RUN_TESTS(APPLICATION_CASE(recording_only_records_and_the_result_can_be_replayed),
          CASE(a_replay_reads_the_data_of_its_time), CASE(only_a_built_merger_is_recorded),
          CASE(recordings_in_one_command_buffer_keep_their_arguments_and_order),
          APPLICATION_CASE(frames_in_flight_keep_their_arguments_and_their_faults),
          APPLICATION_CASE(a_failed_build_spares_the_frame_in_flight),
          CASE(a_retired_frame_leaves_no_fault_to_the_next),
          APPLICATION_CASE(a_frame_loop_that_retires_stops_allocating))
