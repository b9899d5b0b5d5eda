#include "base/name_table.h"

#include "base/hash.h"

enum {
    FIRST_CAPACITY = 256
};

/* The entry that has the name, or the empty one where it belongs. */
static vkpi_name_entry *entry_for(const vkpi_name_table *table, vkpi_string name) {
    for (size_t i = (size_t)vkpi_short_hash(name.text, name.length);; i++) {
        vkpi_name_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->name.text || vkpi_strings_equal(entry->name, name))
            return entry;
    }
}

uint32_t vkpi_name_table_get(const vkpi_name_table *table, vkpi_string name) {
    return table->count > 0 ? entry_for(table, name)->number : 0;
}

static void grow(vkpi_name_table *table) {
    vkpi_name_table grown = *table;
    grown.capacity = table->capacity > 0 ? 4 * table->capacity : FIRST_CAPACITY;
    grown.entries = vkpi_allocate(table->host, grown.capacity * sizeof *grown.entries);
    if (!grown.entries) {
        table->failed = true;
        return;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->entries[i].name.text)
            *entry_for(&grown, table->entries[i].name) = table->entries[i];
    }
    vkpi_free(table->host, table->entries);
    *table = grown;
}

void vkpi_name_table_put(vkpi_name_table *table, vkpi_string name, uint32_t number) {
    if (!table->failed && 2 * table->count >= table->capacity)
        grow(table);
    if (table->failed)
        return;
    vkpi_name_entry *entry = entry_for(table, name);
    table->count += entry->name.text ? 0 : 1;
    *entry = (vkpi_name_entry){name, number};
}

void vkpi_name_table_free(vkpi_name_table *table) {
    vkpi_free(table->host, table->entries);
    *table = (vkpi_name_table){.host = table->host};
}
