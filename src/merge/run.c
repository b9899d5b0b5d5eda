/* Recording and running a built merger, and what the device reports back. */
#include "base/views.h"
#include "graph/external.h"
#include "merge/merger.h"

#include <inttypes.h>

enum {
    MAX_TIMED_DISPATCHES = 1 << 22
};

static vkpi_device_table *current_table(const vkp_merger *merger) {
    return &merger->tables.list.items[merger->tables.current];
}

static void record_external(const void *user, size_t command, VkCommandBuffer buffer) {
    const vkp_merger *merger = user;
    const vkpi_plan *plan = &merger->plan;
    uint32_t member = vkpi_placement_in(plan, command, 0)->member;
    const vkpi_node *node = merger->members.items[member];
    vkp_external_place places[VKP_MAX_EXTERNAL_VIEWS] = {{0}};
    for (uint32_t i = 0; i < node->port_count; i++) {
        places[i].address = vkpi_resolve(plan, node->ports[i].address, member);
        if (vkpi_is_temporary(&node->ports[i]) && places[i].address != 0 &&
            !vkpi_view_is_given(&merger->given_scratch)) {
            places[i].buffer = merger->tables.scratch.buffer;
            places[i].offset = places[i].address - plan->scratch_address;
        }
    }
    vkpi_external external;
    VKPI_READ_SETTINGS(node, external);
    external.record(external.user, buffer, places);
}

static vkpi_commands commands_of(const vkp_merger *merger) {
    return (vkpi_commands){merger->plan.commands.items,
                           merger->plan.commands.count,
                           current_table(merger)->memory.address,
                           merger->label,
                           merger->plan.external_stages,
                           record_external,
                           merger};
}

vkp_result vkp_merger_record(vkp_merger *merger, VkCommandBuffer command_buffer,
                             vkp_ticket *ticket) {
    VKPI_REQUIRE_GIVEN(merger);
    VKPI_REQUIRE_GIVEN(command_buffer);
    VKPI_REQUIRE(merger->is_built, VKP_ERROR_STATE,
                 "the merger has changed since it was built, or never was; call vkp_merger_build");
    vkpi_commands commands = commands_of(merger);
    if (commands.count > 0)
        vkpi_record_for_application(&merger->context->device, command_buffer, &commands,
                                    merger->plan.may_fault);
    vkp_ticket taken = vkpi_take_ticket(&merger->tables);
    if (ticket)
        *ticket = taken;
    return VKP_OK;
}

static void describe_fault(vkp_fault fault) {
    if (fault.result == VKP_ERROR_INDEX)
        vkpi_set_error("an index is out of range, first at position %" PRIu64, fault.position);
    else if (fault.result == VKP_ERROR_OFFSETS)
        vkpi_set_error("the offsets fall or pass the input's end, or must start at 0 and do not; "
                       "first at segment %" PRIu64,
                       fault.position);
    else if (fault.result == VKP_ERROR_CAPACITY)
        vkpi_set_error("it has more results than the capacity of %" PRIu64, fault.position);
    else if (fault.result == VKP_ERROR_NEGATIVE_COUNT)
        vkpi_set_error("a count is negative, first at position %" PRIu64, fault.position);
    else
        vkpi_set_error("its loops used up this driver's budget of 65,535 steps an invocation, so "
                       "its results are void; lavapipe 26.2 has no such cap");
}

static vkp_result take_fault(vkp_merger *merger, vkpi_device_table *table) {
    vkp_fault fault = merger->fault = vkpi_take_fault(table);
    if (fault.result == VKP_OK)
        return VKP_OK;
    describe_fault(fault);
    /* Updates keep each member's place, so within an edition the index still names the member. */
    if (merger->is_planned && table->edition == merger->plan.edition)
        vkpi_prefix_error("%s: ",
                          vkpi_node_title(fault.member, merger->members.items[fault.member]).text);
    else
        vkpi_prefix_error("member %u: ", fault.member);
    /* Loops that were cut short may have left counters half used. */
    if (vkpi_has_quirk(merger->plan.profile, VKPI_CAPS_LOOPS))
        table->edition = 0;
    return fault.result;
}

vkp_result vkp_merger_status(vkp_merger *merger, vkp_ticket ticket) {
    VKPI_REQUIRE_GIVEN(merger);
    vkpi_device_table *table = vkpi_find_device_table(&merger->tables, ticket);
    VKPI_REQUIRE(table, VKP_ERROR_ARGUMENT,
                 "ticket %" PRIu64 " names no recording of this merger, or one that was retired",
                 ticket);
    return take_fault(merger, table);
}

void vkp_merger_retire(vkp_merger *merger, vkp_ticket ticket) {
    if (merger)
        vkpi_retire_ticket(&merger->tables, ticket);
}

vkp_fault vkp_merger_fault(const vkp_merger *merger) {
    return merger ? merger->fault : (vkp_fault){VKP_OK, 0, 0};
}

/* A driver that compiles a pipeline when it is first dispatched would stall when a resize first
 * needs another of the merger's pipelines. So the first run dispatches those with no workgroups. */
static vkp_result prime_pipelines(vkp_merger *merger) {
    vkpi_device *device = &merger->context->device;
    const vkpi_plan *plan = &merger->plan;
    bool has_begun = false;
    for (size_t i = 0; i < plan->commands.count; i++) {
        if (plan->commands.items[i].pipeline)
            merger->pipelines.items[vkpi_placement_in(plan, i, 0)->program]->is_primed = true;
    }
    for (size_t i = 0; i < plan->repertoire.programs.count; i++) {
        if (atomic_exchange(&merger->pipelines.items[i]->is_primed, true))
            continue;
        merger->submitter_contents = (vkpi_hash){0};
        if (!has_begun)
            VKPI_TRY(vkpi_submitter_begin(device, &merger->submitter));
        has_begun = true;
        vkpi_record_empty_dispatch(device, merger->submitter.commands,
                                   merger->pipelines.items[i]->handle);
    }
    if (!has_begun)
        return VKP_OK;
    VKPI_TRY(vkpi_submitter_end(device, &merger->submitter));
    return vkpi_submit_and_wait(device, &merger->submitter);
}

static vkp_result prepare_to_run(vkp_merger *merger) {
    VKPI_REQUIRE_GIVEN(merger);
    merger->fault = (vkp_fault){VKP_OK, 0, 0};
    VKPI_TRY(vkp_merger_build(merger));
    bool primes = vkpi_has_quirk(merger->plan.profile, VKPI_COMPILES_WHEN_DISPATCHED) &&
                  merger->plan.commands.count > 0;
    return primes ? prime_pipelines(merger) : VKP_OK;
}

/* If only some of several submissions ran, the counters are half used, and the table must be
 * written anew. */
static vkp_result finish_run(vkp_merger *merger, vkp_result result) {
    if (result != VKP_OK && merger->submitter.used > 1)
        current_table(merger)->edition = 0;
    return result == VKP_OK ? take_fault(merger, current_table(merger)) : result;
}

vkp_result vkp_merger_run(vkp_merger *merger) {
    VKPI_TRY(prepare_to_run(merger));
    vkpi_device *device = &merger->context->device;
    vkpi_commands commands = commands_of(merger);
    if (commands.count == 0)
        return VKP_OK;
    /* Arguments live in the table, so the last command buffer often serves again. */
    vkpi_hash hashes[2] = {vkpi_hash_of(commands.items, commands.count * sizeof *commands.items),
                           {commands.table, 0}};
    vkpi_hash contents = vkpi_hash_of(hashes, sizeof hashes);
    if (vkpi_hash_compare(contents, merger->submitter_contents) != 0 ||
        commands.external_stages != 0) {
        merger->submitter_contents = (vkpi_hash){0};
        VKPI_TRY(vkpi_record_for_submitter(device, &merger->submitter, &commands));
        merger->submitter_contents = contents;
    }
    return finish_run(merger, vkpi_submit_and_wait(device, &merger->submitter));
}

vkp_result vkp_merger_time(vkp_merger *merger, uint32_t samples, uint32_t runs_per_sample,
                           double *microseconds) {
    VKPI_REQUIRE_GIVEN(microseconds);
    uint64_t runs = (uint64_t)samples * runs_per_sample;
    VKPI_REQUIRE(runs > 0, VKP_ERROR_ARGUMENT, "samples and runs_per_sample must be at least 1");
    VKPI_TRY(prepare_to_run(merger));
    vkpi_commands commands = commands_of(merger);
    VKPI_REQUIRE(runs <= MAX_TIMED_DISPATCHES / (commands.count + 1), VKP_ERROR_LIMIT,
                 "%" PRIu64 " runs of %zu dispatches pass the limit of %d commands in one timing",
                 runs, commands.count, MAX_TIMED_DISPATCHES);
    merger->submitter_contents = (vkpi_hash){0};
    return finish_run(merger, vkpi_time_commands(&merger->context->device, &merger->submitter,
                                                 &merger->timer, &commands, samples,
                                                 runs_per_sample, microseconds));
}
