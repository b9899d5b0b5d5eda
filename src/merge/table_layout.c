/* Lays out a plan's table as shaders/program/layout.h describes it, and fills it. */
#include "merge/offset_tree.h"
#include "merge/plan.h"

#include <inttypes.h>

enum {
    RECORD_ALIGNMENT = 16,
    TREE_ALIGNMENT = VKPI_TREE_FAN * 4
};

/* Returns the end of the dispatch's part, which starts at size. */
static uint64_t lay_out_dispatch(vkpi_plan *plan, size_t dispatch, uint64_t size) {
    vkpi_push *push = &plan->commands.items[dispatch].push;
    uint32_t stage_count = plan->dispatches.items[dispatch].stage_count;
    size_t tree_entries = vkpi_tree_shape(push, stage_count, plan->profile->push_size);
    size = vkpi_align(size, tree_entries > 0 ? TREE_ALIGNMENT : RECORD_ALIGNMENT);
    push->tree = (uint32_t)size;
    size += tree_entries * sizeof(uint32_t);

    uint32_t arguments_size = 0;
    for (uint32_t i = 0; i < stage_count; i++)
        arguments_size =
            vkpi_max32(arguments_size, vkpi_placement_in(plan, dispatch, i)->stage.arguments_size);
    push->records = (uint32_t)size;
    push->record_size =
        (uint32_t)vkpi_align(sizeof(vkpi_record_header) + arguments_size, RECORD_ALIGNMENT);
    size += (uint64_t)stage_count * push->record_size;

    for (uint32_t i = 0; i < stage_count; i++) {
        vkpi_placement *placement = vkpi_placement_in(plan, dispatch, i);
        placement->counters = (uint32_t)size;
        size += vkpi_align(placement->stage.counter_words * sizeof(uint32_t), 8);
    }
    return size;
}

uint32_t vkpi_plan_write_record(vkpi_plan *plan, const vkpi_placement *placement) {
    const vkpi_push *push = &plan->commands.items[placement->dispatch].push;
    const vkpi_stage *stage = &placement->stage;
    uint32_t offset = push->records + placement->position * push->record_size;
    vkpi_record_header header = {placement->member * VKPI_KINDS_IN_A_PROGRAM + placement->kind,
                                 placement->counters,
                                 plan->allotments.items[placement->member].scratch_offset};
    memcpy(plan->table.items + offset, &header, sizeof header);
    memcpy(plan->table.items + offset + sizeof header,
           plan->lowering.arguments.items + stage->arguments_at, stage->arguments_size);
    return offset;
}

static void write_dispatch(vkpi_plan *plan, size_t dispatch) {
    vkpi_push *push = &plan->commands.items[dispatch].push;
    uint32_t stage_count = plan->dispatches.items[dispatch].stage_count;
    size_t padded;
    uint32_t *leaves = vkpi_tree_level(push, plan->table.items, push->depth, &padded);
    for (uint32_t i = 0, first_group = 0; i < stage_count; i++) {
        const vkpi_placement *placement = vkpi_placement_in(plan, dispatch, i);
        vkpi_plan_write_record(plan, placement);
        leaves[i] = first_group;
        first_group += placement->stage.groups;
    }
    vkpi_tree_complete(push, plan->table.items, stage_count);
}

vkp_result vkpi_plan_write_table(vkpi_plan *plan) {
    uint64_t size = sizeof(vkpi_table_header) +
                    plan->members->count * plan->fault_blocks * VKPI_FAULT_SORTS * sizeof(uint32_t);
    for (size_t i = 0; i < plan->dispatches.count; i++)
        size = lay_out_dispatch(plan, i, size);
    VKPI_REQUIRE(size <= INT32_MAX, VKP_ERROR_LIMIT,
                 "the members' arguments and counters take %" PRIu64
                 " bytes, past the limit of 2 GiB",
                 size);
    vkpi_text_clear(&plan->table);
    if (!vkpi_text_extend(&plan->table, size))
        return VKPI_OUT_OF_MEMORY;
    memset(plan->table.items, 0, size);
    memcpy(plan->table.items, &(vkpi_table_header){.fault_blocks = plan->fault_blocks},
           sizeof(vkpi_table_header));
    for (size_t i = 0; i < plan->dispatches.count; i++)
        write_dispatch(plan, i);
    return VKP_OK;
}
