/* A merger's device memory: its scratch, and a copy of the table for each build that may still be
 * in use. A recorded build's is not reused until it is retired. */
#ifndef VKPI_MERGE_DEVICE_TABLES_H
#define VKPI_MERGE_DEVICE_TABLES_H

#include "merge/plan.h"
#include "vulkan/memory.h"

typedef struct vkpi_device_table {
    vkpi_memory memory;
    vkp_ticket first_ticket; /* of its recordings; both are 0 without any */
    vkp_ticket last_ticket;
    uint64_t edition; /* of the plan that it holds; 0 if it must be written anew */
    size_t patches;   /* how many of that edition's it has */
    uint32_t member_count;
    uint32_t fault_blocks;
    bool may_fault;
} vkpi_device_table;

typedef struct vkpi_spent_scratch {
    vkpi_memory memory;
    vkp_ticket last_ticket;
} vkpi_spent_scratch;

typedef struct vkpi_device_tables {
    vkpi_device *device;
    VKPI_ARRAY(vkpi_device_table) list;
    size_t current;
    vkpi_memory scratch;
    VKPI_ARRAY(vkpi_spent_scratch) spent; /* outgrown, but still recorded */
    vkp_ticket last_ticket;
    vkp_ticket retired;
} vkpi_device_tables;

vkp_result vkpi_reserve_scratch(vkpi_device_tables *tables, uint64_t size);

/* Copies the plan's table into a copy that is not in use, which becomes the current one. */
vkp_result vkpi_write_device_table(vkpi_device_tables *tables, const vkpi_plan *plan);

vkp_ticket vkpi_take_ticket(vkpi_device_tables *tables);

/* Null if there never was such a recording, or its table was reused. */
vkpi_device_table *vkpi_find_device_table(const vkpi_device_tables *tables, vkp_ticket ticket);

void vkpi_retire_ticket(vkpi_device_tables *tables, vkp_ticket ticket);
void vkpi_destroy_device_tables(vkpi_device_tables *tables);

/* Reads and clears the table's first fault. */
vkp_fault vkpi_take_fault(vkpi_device_table *table);

#endif
