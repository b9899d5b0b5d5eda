/* Lays out a plan's table as shaders/program/layout.h describes it, and fills it. */
#include "merge/offset_tree.h"
#include "merge/plan.h"

#include <inttypes.h>

enum {
    RECORD_ALIGNMENT = 16,
    TREE_ALIGNMENT = VKPI_TREE_FAN * 4,
    FEW_RECORDS = 256
};

/* The heads of a chain share a join. It lies before the counters of the step that they go on with.
 */
static vkpi_placement *step_after(const vkpi_plan *plan, const vkpi_placement *head) {
    return &plan->placements.items[head->next - 1];
}

/* Calls visit for each word of a head's results. */
static void visit_results(vkpi_plan *plan, const vkpi_placement *head,
                          void (*visit)(vkpi_plan *plan, const vkpi_placement *head,
                                        uint64_t address)) {
    vkpi_pass fused = vkpi_fused_with(plan, head->member);
    for (uint32_t i = 0; i < fused.count; i++) {
        VKPI_FOR_PORTS(port, plan->members->items[fused.members[i]]) {
            uint32_t size =
                vkpi_is_result(plan, fused.members[i], port) ? vkp_type_size(port->type) : 0;
            for (uint32_t byte = 0; byte < size; byte += 4)
                visit(plan, head, port->address + byte);
        }
    }
}

static void count_relay(vkpi_plan *plan, const vkpi_placement *head, uint64_t address) {
    (void)address;
    step_after(plan, head)->join += sizeof(vkpi_relay);
}

static void write_relay(vkpi_plan *plan, const vkpi_placement *head, uint64_t address) {
    vkpi_join *join = (vkpi_join *)(plan->table.items + step_after(plan, head)->join);
    ((vkpi_relay *)(join + 1))[join->relays++] =
        (vkpi_relay){vkpi_resolve(plan, address, head->member), 0, head->member};
}

static bool has_steps(const vkpi_placement *placement) {
    return placement->stage.kind && placement->stage.kind->head.step_count > 0;
}

/* Among few records a pass's arguments follow their offset, where one prefetch brings them all. */
static bool lies_apart(const vkpi_plan *plan, const vkpi_placement *placement) {
    return has_steps(placement) &&
           plan->dispatches.items[placement->dispatch].record_count > FEW_RECORDS;
}

static uint32_t size_in_record(const vkpi_plan *plan, const vkpi_placement *placement) {
    return (has_steps(placement) ? RECORD_ALIGNMENT : 0U) +
           (lies_apart(plan, placement) ? 0U : placement->stage.arguments_size);
}

/* Arguments that lie apart end at the counters. */
static uint32_t size_apart(const vkpi_placement *placement) {
    return (uint32_t)vkpi_align(placement->stage.arguments_size, RECORD_ALIGNMENT);
}

/* Returns the end of the dispatch's part, which starts at size. */
static uint64_t lay_out_dispatch(vkpi_plan *plan, size_t index, uint64_t size) {
    vkpi_push *push = &plan->commands.items[index].push;
    vkpi_dispatch dispatch = plan->dispatches.items[index];
    size_t tree_entries = vkpi_tree_shape(push, dispatch.stage_count, plan->profile->push_size);
    size = vkpi_align(size, tree_entries > 0 ? TREE_ALIGNMENT : RECORD_ALIGNMENT);
    push->tree = (uint32_t)size;
    size += tree_entries * sizeof(uint32_t);

    uint32_t arguments_size = 0;
    for (uint32_t i = 0; i < dispatch.record_count; i++)
        arguments_size =
            vkpi_max32(arguments_size, size_in_record(plan, vkpi_placement_in(plan, index, i)));
    push->records = (uint32_t)size;
    push->record_size =
        (uint32_t)vkpi_align(sizeof(vkpi_record_header) + arguments_size, RECORD_ALIGNMENT);
    size += (uint64_t)dispatch.record_count * push->record_size;

    for (uint32_t i = 0; i < dispatch.record_count; i++) {
        vkpi_placement *placement = vkpi_placement_in(plan, index, i);
        if (placement->is_head) {
            step_after(plan, placement)->join +=
                step_after(plan, placement)->join == 0 ? (uint32_t)sizeof(vkpi_join) : 0;
            visit_results(plan, placement, count_relay);
        }
        /* Until here, join was the join's size. */
        if (placement->join != 0) {
            uint64_t join = vkpi_align(size, sizeof(vkpi_join));
            size = join + placement->join;
            placement->join = (uint32_t)join;
        }
        if (lies_apart(plan, placement))
            size = vkpi_align(size, RECORD_ALIGNMENT) + size_apart(placement);
        placement->counters = (uint32_t)size;
        size += vkpi_align(placement->stage.counter_words * sizeof(uint32_t), 8);
    }
    return size;
}

static void write_tree(vkpi_plan *plan, size_t dispatch) {
    vkpi_push *push = &plan->commands.items[dispatch].push;
    uint32_t stage_count = plan->dispatches.items[dispatch].stage_count;
    size_t padded;
    uint32_t *leaves = vkpi_tree_level(push, plan->table.items, push->depth, &padded);
    for (uint32_t i = 0, first_group = 0; i < stage_count; i++) {
        leaves[i] = first_group;
        first_group += vkpi_placement_in(plan, dispatch, i)->stage.groups;
    }
    vkpi_tree_complete(push, plan->table.items, stage_count);
}

vkp_result vkpi_plan_table(vkpi_plan *plan) {
    uint64_t size = sizeof(vkpi_table_header) +
                    plan->members->count * plan->fault_blocks * VKPI_FAULT_SORTS * sizeof(uint32_t);
    uint32_t longest_record = 0;
    for (size_t i = 0; i < plan->dispatches.count; i++) {
        size = lay_out_dispatch(plan, i, size);
        longest_record = vkpi_max32(longest_record, plan->commands.items[i].push.record_size);
    }
    size += (uint64_t)VKPI_NEAR_RECORDS * longest_record;
    VKPI_REQUIRE(size <= INT32_MAX, VKP_ERROR_LIMIT,
                 "the members' arguments and counters take %" PRIu64
                 " bytes, past the limit of 2 GiB",
                 size);
    vkpi_text_clear(&plan->table);
    if (!vkpi_text_extend(&plan->table, (size_t)size))
        return VKPI_OUT_OF_MEMORY;
    memset(plan->table.items, 0, (size_t)size);
    memcpy(plan->table.items, &(vkpi_table_header){.fault_blocks = plan->fault_blocks},
           sizeof(vkpi_table_header));
    for (size_t i = 0; i < plan->dispatches.count; i++)
        write_tree(plan, i);
    return VKP_OK;
}

static uint32_t record_of(const vkpi_plan *plan, const vkpi_placement *placement) {
    const vkpi_push *push = &plan->commands.items[placement->dispatch].push;
    return push->records + placement->position * push->record_size;
}

vkpi_patch vkpi_plan_write_record(vkpi_plan *plan, const vkpi_placement *placement) {
    const vkpi_lowering *l = &plan->lowering;
    const vkpi_stage *stage = &placement->stage;
    vkpi_record_header header = {placement->member * VKPI_KINDS_IN_A_PROGRAM + placement->kind,
                                 (placement - stage->phase)->counters,
                                 placement->next != 0 ? record_of(plan, step_after(plan, placement))
                                                      : 0,
                                 placement->is_head ? step_after(plan, placement)->join : 0};
    header.join = placement->leaves_partials ? VKPI_LEAVES_PARTIALS : header.join;
    uint32_t offset = record_of(plan, placement) + (uint32_t)sizeof header;
    memcpy(plan->table.items + offset - sizeof header, &header, sizeof header);
    if (has_steps(placement)) {
        uint32_t *slot = (uint32_t *)(plan->table.items + offset);
        *slot = offset = lies_apart(plan, placement) ? placement->counters - size_apart(placement)
                                                     : offset + RECORD_ALIGNMENT;
    }
    char *arguments = plan->table.items + offset;
    memcpy(arguments, l->arguments.items + stage->arguments_at, stage->arguments_size);
    for (uint32_t i = 0; i < stage->address_count; i++) {
        vkpi_address_site site = l->addresses.items[stage->addresses_at + i];
        uint64_t *address = (uint64_t *)(arguments + site.offset);
        *address = vkpi_resolve(plan, *address, site.member);
    }
    if (placement->is_step && stage->launched_at != 0)
        *(uint32_t *)(arguments + stage->launched_at) = 1;
    return (vkpi_patch){offset, stage->arguments_size};
}

void vkpi_plan_write_records(vkpi_plan *plan, uint64_t scratch_address) {
    plan->scratch_address = scratch_address;
    plan->has_records = true;
    for (size_t i = 0; i < plan->order.count; i++) {
        const vkpi_placement *placement = &plan->placements.items[plan->order.items[i]];
        if (placement->stage.kind)
            vkpi_plan_write_record(plan, placement);
        if (placement->is_head) {
            ((vkpi_join *)(plan->table.items + step_after(plan, placement)->join))->stages++;
            visit_results(plan, placement, write_relay);
        }
    }
}
