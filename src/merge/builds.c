#include "merge/builds.h"

#include "base/numbers.h"

enum {
    MIN_ALLOCATION = 4096
};

/* Some room to grow saves allocations, but not at the cost of much memory. */
static uint64_t with_room(uint64_t size) {
    return size < (1U << 16) ? vkpi_max(2 * size, MIN_ALLOCATION) : size;
}

vkp_result vkpi_builds_reserve_scratch(vkpi_builds *builds, uint64_t size) {
    if (size <= builds->scratch.size)
        return VKP_OK;
    if (builds->last_ticket > builds->retired && builds->scratch.buffer) {
        VKPI_TRY(VKPI_RESERVE(builds->device->host, builds->spent, builds->spent.count + 1));
        builds->spent.items[builds->spent.count++] =
            (vkpi_spent_scratch){builds->scratch, builds->last_ticket};
    } else {
        vkpi_memory_destroy(builds->device, &builds->scratch);
    }
    return vkpi_memory_create(
        builds->device, &(vkpi_memory_desc){.size = with_room(size), .name = "vkprim scratch"},
        &builds->scratch);
}

static bool has_fault(const vkpi_build *build) {
    return build->may_fault &&
           ((const vkpi_table_header *)build->table.bytes)->inverted_faulty_member != 0;
}

static vkp_result find_unused(vkpi_builds *builds, size_t *index) {
    for (size_t step = 0; step < builds->list.count; step++) {
        *index = (builds->current + step) % builds->list.count;
        if (builds->list.items[*index].last_ticket <= builds->retired)
            return VKP_OK;
    }
    *index = builds->list.count;
    VKPI_TRY(VKPI_RESERVE(builds->device->host, builds->list, *index + 1));
    builds->list.items[builds->list.count++] = (vkpi_build){0};
    return VKP_OK;
}

vkp_result vkpi_builds_write(vkpi_builds *builds, const vkpi_plan *plan) {
    size_t index;
    VKPI_TRY(find_unused(builds, &index));
    vkpi_build *build = &builds->list.items[index];
    if (!build->table.bytes || build->table.size < plan->table.count) {
        vkpi_memory_destroy(builds->device, &build->table);
        *build = (vkpi_build){0};
        vkpi_memory_desc desc = {.size = with_room(plan->table.count),
                                 .use = VKPI_MEMORY_WRITTEN,
                                 .name = "vkprim table"};
        VKPI_TRY(vkpi_memory_create(builds->device, &desc, &build->table));
    }
    if (build->edition == plan->edition && !has_fault(build)) {
        for (size_t i = build->patches; i < plan->patches.count; i++) {
            vkpi_patch patch = plan->patches.items[i];
            memcpy(build->table.bytes + patch.offset, plan->table.items + patch.offset, patch.size);
        }
    } else {
        memcpy(build->table.bytes, plan->table.items, plan->table.count);
    }
    *build = (vkpi_build){.table = build->table,
                          .edition = plan->edition,
                          .patches = plan->patches.count,
                          .member_count = (uint32_t)plan->members->list.count,
                          .fault_blocks = plan->fault_blocks,
                          .may_fault = plan->may_fault};
    builds->current = index;
    return VKP_OK;
}

vkp_ticket vkpi_builds_take_ticket(vkpi_builds *builds) {
    vkpi_build *build = &builds->list.items[builds->current];
    build->last_ticket = ++builds->last_ticket;
    if (build->first_ticket == 0)
        build->first_ticket = build->last_ticket;
    return build->last_ticket;
}

vkpi_build *vkpi_builds_find(const vkpi_builds *builds, vkp_ticket ticket) {
    for (size_t i = 0; ticket != 0 && i < builds->list.count; i++) {
        if (builds->list.items[i].first_ticket <= ticket &&
            ticket <= builds->list.items[i].last_ticket)
            return &builds->list.items[i];
    }
    return NULL;
}

void vkpi_builds_retire(vkpi_builds *builds, vkp_ticket ticket) {
    builds->retired = vkpi_max(builds->retired, vkpi_min(ticket, builds->last_ticket));
    size_t kept = 0;
    for (size_t i = 0; i < builds->spent.count; i++) {
        if (builds->spent.items[i].last_ticket <= builds->retired)
            vkpi_memory_destroy(builds->device, &builds->spent.items[i].memory);
        else
            builds->spent.items[kept++] = builds->spent.items[i];
    }
    builds->spent.count = kept;
}

void vkpi_builds_destroy(vkpi_builds *builds) {
    vkpi_builds_retire(builds, builds->last_ticket);
    vkpi_memory_destroy(builds->device, &builds->scratch);
    for (size_t i = 0; i < builds->list.count; i++)
        vkpi_memory_destroy(builds->device, &builds->list.items[i].table);
    vkpi_free(builds->device->host, builds->list.items);
    vkpi_free(builds->device->host, builds->spent.items);
}

vkp_fault vkpi_take_fault(vkpi_build *build) {
    static const vkp_result results[VKPI_FAULT_COUNT] = {
        [VKPI_FAULT_LOOP_BUDGET] = VKP_ERROR_LOOP_BUDGET,
        [VKPI_FAULT_OFFSETS] = VKP_ERROR_OFFSETS,
        [VKPI_FAULT_INDEX] = VKP_ERROR_INDEX,
        [VKPI_FAULT_CAPACITY] = VKP_ERROR_CAPACITY,
    };
    if (!has_fault(build))
        return (vkp_fault){VKP_OK, 0, 0};
    vkpi_table_header *header = (vkpi_table_header *)build->table.bytes;
    uint32_t *slots = (uint32_t *)(header + 1);
    size_t slots_per_member = (size_t)build->fault_blocks * VKPI_FAULT_COUNT;
    /* If a later replay is still reporting, the header may be ahead of the slots. */
    vkp_fault fault = {VKP_ERROR_INDEX,
                       vkpi_min32(~header->inverted_faulty_member, build->member_count - 1), 0};
    for (size_t code = VKPI_FAULT_COUNT; code-- > 0;) {
        for (size_t block = build->fault_blocks; block-- > 0;) {
            uint32_t inverted =
                slots[fault.member * slots_per_member + block * VKPI_FAULT_COUNT + code];
            if (inverted != 0)
                fault = (vkp_fault){results[code], fault.member, (uint64_t)block << 31 | ~inverted};
        }
    }
    header->inverted_faulty_member = 0;
    memset(slots, 0, build->member_count * slots_per_member * sizeof *slots);
    return fault;
}
