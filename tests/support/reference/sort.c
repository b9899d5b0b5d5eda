#include "support/harness.h"
#include "support/reference/input.h"
#include "support/reference/reference.h"

#include <stdlib.h>

typedef struct entry {
    number key; /* or only its chosen bits */
    uint64_t position;
    bool descending;
} entry;

static bool key_less(number a, number b) {
    return number_is_nan(b) ? !number_is_nan(a) : number_less(a, b);
}

static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    int order = (int)key_less(b->key, a->key) - (int)key_less(a->key, b->key);
    if (order)
        return a->descending ? -order : order;
    return (a->position > b->position) - (a->position < b->position);
}

/* Only for integer keys. */
static number chosen_bits(const vkp_sort_desc *desc, number key) {
    uint64_t sign = vkp_type_is_signed(key.type) ? top_bit(key.type) : 0;
    uint64_t bits = (number_encode(key) ^ sign) >> desc->first_bit;
    return unsigned_number(desc->bit_count ? bits & UINT64_MAX >> (64 - desc->bit_count) : bits);
}

/* Goes through a copy, since the output may be the input. */
static void permute(fused_input *in, vkp_view output, const entry *entries, uint64_t count) {
    if (!output.type)
        return;
    host_view to = host_view_of(output);
    host_view copy = to;
    copy.stride = to.element_size;
    copy.data = test_allocate(count, to.element_size);
    for (uint64_t i = 0; i < count; i++)
        input_move(in, entries[i].position, &copy, i);
    for (uint64_t i = 0; i < count; i++)
        memcpy(host_at(&to, i), host_at(&copy, i), to.element_size);
    free(copy.data);
}

vkp_fault reference_sort(const vkp_sort_desc *desc) {
    fused_input keys;
    fused_input values;
    input_open(&keys, desc->keys, &desc->fusion, desc->count, desc->output.count);
    input_open(&values, desc->values, &(vkp_fusion){0}, (vkp_view){0}, 0);
    element shape = element_zero(desc->output.type ? desc->output.type : desc->keys.type);
    entry *entries = test_allocate(keys.count, sizeof *entries);
    for (uint64_t i = 0; i < keys.count; i++) {
        element key;
        input_read(&keys, i, &shape, &key);
        bool partial = desc->first_bit || desc->bit_count;
        entries[i] =
            (entry){partial ? chosen_bits(desc, key.at[0]) : key.at[0], i, desc->descending};
    }
    qsort(entries, keys.count, sizeof *entries, compare_entries);
    permute(&keys, desc->output, entries, keys.count);
    permute(&values, desc->output_values, entries, keys.count);
    host_view positions = host_view_of(desc->positions);
    for (uint64_t i = 0; positions.scalar && i < keys.count; i++)
        host_set(&positions, i, 0, unsigned_number(entries[i].position));
    free(entries);
    return keys.fault;
}
