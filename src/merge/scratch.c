/* Lays out the scratch. Members' own scratch and temporaries share it, each for the levels that use
 * it. */
#include "base/arena.h"
#include "merge/plan.h"

#include <stdlib.h>

enum {
    LARGE_SIZE = 1 << 12,
    LARGE_ALIGNMENT = 256, /* so that a subgroup's loads share as few cache lines as they can */
    DESCRIPTOR_ALIGNMENT = 256, /* the most that a device may ask of a descriptor's offset */
    MAX_SIZE_BITS = 56
};

/* A block is taken at its first level, and returned at the one after its last. */
typedef struct event {
    uint64_t time; /* twice the level, and one more for taking */
    uint64_t size;
    uint64_t alignment;
    uint64_t *offset;
    size_t number;
} event;

typedef struct events {
    event *items;
    size_t count;
    size_t capacity;
} events;

/* Whether the pass has the element in a register at that port, and so needs no memory for it. */
static bool stays_in_pass(const vkpi_plan *plan, uint32_t member, const vkpi_port *port) {
    vkpi_pass fused = vkpi_fused_with(plan, member);
    bool stays = port->overwrites;
    for (uint32_t i = 0; fused.members[i] != member; i++) {
        VKPI_FOR_PORTS(earlier, plan->members->items[fused.members[i]]) {
            stays = stays || (earlier->writes && vkpi_same_elements(earlier, port));
        }
    }
    return stays && port->by_element && fused.count > 1;
}

/* Endings read a task's partials, and store its results, one level late. */
static uint32_t end_level_of(const vkpi_plan *plan, uint32_t task) {
    return plan->tasks.items[task].start + plan->tasks.items[task].levels +
           vkpi_first_placement(plan, task)->leaves_partials;
}

static vkp_result note_use(vkpi_plan *plan, uint32_t member, const vkpi_port *port) {
    const vkpi_temporaries *temporaries = &plan->members->temporaries;
    size_t index = vkpi_find_temporary(temporaries, port->address);
    vkpi_lodging *lodging = &plan->lodgings.items[index];
    const vkpi_task *task = &plan->tasks.items[vkpi_task_of(plan, member)];
    if (port->count == 0 || task->levels == 0)
        return VKP_OK;
    VKPI_REQUIRE(port->writes || lodging->is_written, VKP_ERROR_VIEW,
                 "%s: it reads a temporary that no earlier member writes",
                 vkpi_node_title(member, plan->members->items[member]).text);
    lodging->first_level =
        lodging->size == 0 ? task->start : vkpi_min32(lodging->first_level, task->start);
    lodging->end_level = vkpi_max32(
        lodging->end_level, port->by_element ? task->start + task->levels
                                             : end_level_of(plan, vkpi_task_of(plan, member)));
    lodging->size =
        vkpi_max(lodging->size, vkpi_port_footprint(port).end - temporaries->items[index].base);
    lodging->is_needed = lodging->is_needed || !stays_in_pass(plan, member, port);
    lodging->may_be_bound = lodging->may_be_bound ||
                            !vkpi_first_placement(plan, vkpi_task_of(plan, member))->stage.kind;
    return VKP_OK;
}

static vkp_result find_lifetimes(vkpi_plan *plan) {
    const vkpi_node_list *members = plan->members;
    VKPI_TRY(VKPI_RESERVE(members->host, plan->lodgings, members->temporaries.count));
    for (plan->lodgings.count = 0; plan->lodgings.count < members->temporaries.count;
         plan->lodgings.count++)
        plan->lodgings.items[plan->lodgings.count] = (vkpi_lodging){0};
    for (uint32_t member = 0; plan->lodgings.count > 0 && member < members->count; member++) {
        VKPI_FOR_PORTS(port, members->items[member]) {
            if (vkpi_is_temporary(port))
                VKPI_TRY(note_use(plan, member, port));
        }
        VKPI_FOR_PORTS(port, members->items[member]) {
            if (vkpi_is_temporary(port) && port->writes)
                plan->lodgings.items[vkpi_find_temporary(&members->temporaries, port->address)]
                    .is_written = true;
        }
    }
    return VKP_OK;
}

static vkp_result add_block(const vkpi_plan *plan, events *list, uint64_t size, uint64_t alignment,
                            uint64_t first_level, uint64_t end_level, uint64_t *offset) {
    size = vkpi_align(size, VKPI_SCRATCH_ALIGNMENT);
    if (size == 0)
        return VKP_OK;
    alignment = vkpi_max(alignment, size >= LARGE_SIZE ? LARGE_ALIGNMENT : 0);
    event taking = {2 * first_level + 1, size, alignment, offset, list->count};
    VKPI_TRY(VKPI_PUSH(plan->members->host, *list, taking));
    return VKPI_PUSH(plan->members->host, *list,
                     ((event){2 * end_level, size, alignment, offset, taking.number}));
}

static int compare_events(const void *a, const void *b) {
    const event *x = a;
    const event *y = b;
    return x->time != y->time ? (x->time > y->time) - (x->time < y->time)
                              : (x->number > y->number) - (x->number < y->number);
}

static vkp_result lay_out(vkpi_plan *plan, events *list) {
    VKPI_TRY(find_lifetimes(plan));
    for (size_t i = 0; i < plan->lodgings.count; i++) {
        vkpi_lodging *lodging = &plan->lodgings.items[i];
        lodging->size = lodging->is_needed ? lodging->size : 0;
        VKPI_TRY(add_block(plan, list, lodging->size,
                           lodging->may_be_bound ? DESCRIPTOR_ALIGNMENT : VKPI_SCRATCH_ALIGNMENT,
                           lodging->first_level, lodging->end_level, &lodging->offset));
    }
    for (uint32_t member = 0; member < plan->members->count; member++) {
        vkpi_allotment *allotment = &plan->allotments.items[member];
        const vkpi_task *task = &plan->tasks.items[member];
        if (task->levels > 0)
            VKPI_TRY(add_block(plan, list, allotment->scratch_size, VKPI_SCRATCH_ALIGNMENT,
                               task->start, end_level_of(plan, member),
                               &allotment->scratch_offset));
    }
    vkpi_arena arena = {0};
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, compare_events);
    for (size_t i = 0; i < list->count; i++) {
        const event *e = &list->items[i];
        if (e->time % 2 == 0)
            vkpi_return_range(&arena, (vkpi_range){*e->offset, *e->offset + e->size});
        else
            *e->offset = vkpi_take_range(&arena, e->size, e->alignment);
        VKPI_REQUIRE(arena.size >> MAX_SIZE_BITS == 0, VKP_ERROR_LIMIT,
                     "the scratch passes 2^%d bytes", MAX_SIZE_BITS);
    }
    plan->scratch_size = arena.size;
    return VKP_OK;
}

vkp_result vkpi_plan_scratch(vkpi_plan *plan) {
    events list = {0};
    vkp_result result = lay_out(plan, &list);
    vkpi_free(plan->members->host, list.items);
    return result;
}

uint64_t vkpi_resolve(const vkpi_plan *plan, uint64_t address, uint32_t member) {
    if (vkpi_is_in_space(address, VKPI_SCRATCH_SPACE))
        return plan->scratch_address + plan->allotments.items[member].scratch_offset +
               (address - VKPI_SCRATCH_SPACE);
    if (!vkpi_is_in_space(address, VKPI_TEMPORARY_SPACE))
        return address;
    size_t index = vkpi_find_temporary(&plan->members->temporaries, address);
    const vkpi_lodging *lodging = &plan->lodgings.items[index];
    uint64_t within = address - plan->members->temporaries.items[index].base;
    return lodging->size > 0 ? plan->scratch_address + lodging->offset + within : 0;
}
