/* A hash table from names to numbers. It does not copy the names, so they must outlive it. */
#ifndef VKPI_BASE_NAME_TABLE_H
#define VKPI_BASE_NAME_TABLE_H

#include "base/text.h"

typedef struct vkpi_name_entry {
    vkpi_string name;
    uint32_t number;
} vkpi_name_entry;

/* Running out of memory is remembered, so that the owner checks once. */
typedef struct vkpi_name_table {
    const vkpi_host *host;
    vkpi_name_entry *entries;
    size_t count;
    size_t capacity;
    bool failed;
} vkpi_name_table;

/* Returns 0 for a name that was never put. */
uint32_t vkpi_name_table_get(const vkpi_name_table *table, vkpi_string name);
void vkpi_name_table_put(vkpi_name_table *table, vkpi_string name, uint32_t number);
void vkpi_name_table_free(vkpi_name_table *table);

#endif
