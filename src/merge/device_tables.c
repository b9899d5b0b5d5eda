#include "merge/device_tables.h"

#include "base/numbers.h"

enum {
    MIN_ALLOCATION = 4096
};

/* Some room to grow saves allocations, but not at the cost of much memory. */
static uint64_t with_room(uint64_t size) {
    return size < (1U << 16) ? vkpi_max(2 * size, MIN_ALLOCATION) : size;
}

vkp_result vkpi_reserve_scratch(vkpi_device_tables *tables, uint64_t size) {
    if (size <= tables->scratch.size)
        return VKP_OK;
    if (tables->last_ticket > tables->retired && tables->scratch.buffer) {
        VKPI_TRY(VKPI_RESERVE(tables->device->host, tables->spent, tables->spent.count + 1));
        tables->spent.items[tables->spent.count++] =
            (vkpi_spent_scratch){tables->scratch, tables->last_ticket};
    } else {
        vkpi_memory_destroy(tables->device, &tables->scratch);
    }
    return vkpi_memory_create(tables->device,
                              &(vkpi_memory_desc){.size = with_room(size),
                                                  .usage = VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                                                  .name = "vkprim scratch"},
                              &tables->scratch);
}

static bool has_fault(const vkpi_device_table *table) {
    return table->may_fault &&
           ((const vkpi_table_header *)table->memory.bytes)->inverted_faulty_member != 0;
}

static vkp_result find_unused(vkpi_device_tables *tables, size_t *index) {
    for (size_t step = 0; step < tables->list.count; step++) {
        *index = (tables->current + step) % tables->list.count;
        if (tables->list.items[*index].last_ticket <= tables->retired)
            return VKP_OK;
    }
    *index = tables->list.count;
    VKPI_TRY(VKPI_RESERVE(tables->device->host, tables->list, *index + 1));
    tables->list.items[tables->list.count++] = (vkpi_device_table){0};
    return VKP_OK;
}

vkp_result vkpi_write_device_table(vkpi_device_tables *tables, const vkpi_plan *plan) {
    size_t index;
    VKPI_TRY(find_unused(tables, &index));
    vkpi_device_table *table = &tables->list.items[index];
    if (!table->memory.bytes || table->memory.size < plan->table.count) {
        vkpi_memory_destroy(tables->device, &table->memory);
        *table = (vkpi_device_table){0};
        vkpi_memory_desc desc = {.size = with_room(plan->table.count),
                                 .use = VKPI_MEMORY_WRITTEN,
                                 .name = "vkprim table"};
        VKPI_TRY(vkpi_memory_create(tables->device, &desc, &table->memory));
    }
    if (table->edition == plan->edition && !has_fault(table)) {
        for (size_t i = table->patches; i < plan->patches.count; i++) {
            vkpi_patch patch = plan->patches.items[i];
            memcpy(table->memory.bytes + patch.offset, plan->table.items + patch.offset,
                   patch.size);
        }
    } else {
        memcpy(table->memory.bytes, plan->table.items, plan->table.count);
    }
    *table = (vkpi_device_table){.memory = table->memory,
                                 .edition = plan->edition,
                                 .patches = plan->patches.count,
                                 .member_count = (uint32_t)plan->members->count,
                                 .fault_blocks = plan->fault_blocks,
                                 .may_fault = plan->may_fault};
    tables->current = index;
    return VKP_OK;
}

vkp_ticket vkpi_take_ticket(vkpi_device_tables *tables) {
    vkpi_device_table *table = &tables->list.items[tables->current];
    table->last_ticket = ++tables->last_ticket;
    if (table->first_ticket == 0)
        table->first_ticket = table->last_ticket;
    return table->last_ticket;
}

vkpi_device_table *vkpi_find_device_table(const vkpi_device_tables *tables, vkp_ticket ticket) {
    for (size_t i = 0; ticket != 0 && i < tables->list.count; i++) {
        if (tables->list.items[i].first_ticket <= ticket &&
            ticket <= tables->list.items[i].last_ticket)
            return &tables->list.items[i];
    }
    return NULL;
}

void vkpi_retire_ticket(vkpi_device_tables *tables, vkp_ticket ticket) {
    tables->retired = vkpi_max(tables->retired, vkpi_min(ticket, tables->last_ticket));
    size_t kept = 0;
    for (size_t i = 0; i < tables->spent.count; i++) {
        if (tables->spent.items[i].last_ticket <= tables->retired)
            vkpi_memory_destroy(tables->device, &tables->spent.items[i].memory);
        else
            tables->spent.items[kept++] = tables->spent.items[i];
    }
    tables->spent.count = kept;
}

void vkpi_destroy_device_tables(vkpi_device_tables *tables) {
    vkpi_retire_ticket(tables, tables->last_ticket);
    vkpi_memory_destroy(tables->device, &tables->scratch);
    for (size_t i = 0; i < tables->list.count; i++)
        vkpi_memory_destroy(tables->device, &tables->list.items[i].memory);
    vkpi_free(tables->device->host, tables->list.items);
    vkpi_free(tables->device->host, tables->spent.items);
}

vkp_fault vkpi_take_fault(vkpi_device_table *table) {
    static const vkp_result results[VKPI_FAULT_SORTS] = {
        [VKPI_FAULT_LOOP_BUDGET] = VKP_ERROR_LOOP_BUDGET,
        [VKPI_FAULT_OFFSETS] = VKP_ERROR_OFFSETS,
        [VKPI_FAULT_INDEX] = VKP_ERROR_INDEX,
        [VKPI_FAULT_CAPACITY] = VKP_ERROR_CAPACITY,
        [VKPI_FAULT_NEGATIVE_COUNT] = VKP_ERROR_NEGATIVE_COUNT,
    };
    if (!has_fault(table))
        return (vkp_fault){VKP_OK, 0, 0};
    vkpi_table_header *header = (vkpi_table_header *)table->memory.bytes;
    uint32_t *slots = (uint32_t *)(header + 1);
    size_t slots_per_member = (size_t)table->fault_blocks * VKPI_FAULT_SORTS;
    /* If a later replay is still reporting, the header may be ahead of the slots. */
    vkp_fault fault = {VKP_ERROR_INDEX,
                       vkpi_min32(~header->inverted_faulty_member, table->member_count - 1), 0};
    for (size_t code = VKPI_FAULT_SORTS; code-- > 0;) {
        for (size_t block = table->fault_blocks; block-- > 0;) {
            uint32_t inverted =
                slots[fault.member * slots_per_member + block * VKPI_FAULT_SORTS + code];
            if (inverted != 0)
                fault = (vkp_fault){results[code], fault.member, (uint64_t)block << 31 | ~inverted};
        }
    }
    header->inverted_faulty_member = 0;
    memset(slots, 0, table->member_count * slots_per_member * sizeof *slots);
    return fault;
}
