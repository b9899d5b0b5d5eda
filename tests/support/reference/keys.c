/* The primitives that compare keys: sort, top-k, search and runs. */
#include "support/harness.h"
#include "support/reference/reference.h"
#include "support/reference/segments.h"

#include <math.h>
#include <stdlib.h>

typedef struct entry {
    number key; /* or only its chosen bits */
    uint64_t position;
    bool descending;
} entry;

static bool key_less(number a, number b) {
    return number_is_nan(b) ? !number_is_nan(a) : number_less(a, b);
}

/* Negative if a comes before b, and 0 if they are equal. */
static int key_order(number a, number b, bool descending) {
    int order = (int)key_less(b, a) - (int)key_less(a, b);
    return descending ? -order : order;
}

static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    int order = key_order(a->key, b->key, a->descending);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

static vkp_type compared_type(vkp_view keys, vkp_view output, vkp_type key_type) {
    if (output.type)
        return output.type;
    return key_type ? key_type : keys.type;
}

static number key_at(fused_input *keys, uint64_t i, vkp_type type) {
    element key;
    input_read(keys, i, &ELEMENT((number){.type = type}), &key);
    return key.at[0];
}

/* Only for integer keys. */
static number chosen_bits(const vkp_sort_desc *desc, number key) {
    uint64_t sign = vkp_type_is_signed(key.type) ? top_bit(key.type) : 0;
    uint64_t bits = (number_encode(key) ^ sign) >> desc->first_bit;
    return unsigned_number(desc->bit_count ? bits & UINT64_MAX >> (64 - desc->bit_count) : bits);
}

/* The keys of a range in order. To be passed to free. */
static entry *sorted_entries(const vkp_sort_desc *desc, fused_input *keys, range r,
                             uint64_t *count) {
    vkp_type type = compared_type(desc->keys, desc->output, desc->key_type);
    bool partial = desc->first_bit || desc->bit_count;
    *count = r.first < r.end ? r.end - r.first : 0;
    entry *entries = test_allocate(*count, sizeof *entries);
    for (uint64_t i = r.first; i < r.end; i++) {
        number key = key_at(keys, i, type);
        entries[i - r.first] = (entry){partial ? chosen_bits(desc, key) : key, i, desc->descending};
    }
    qsort(entries, *count, sizeof *entries, compare_entries);
    return entries;
}

/* Goes through a copy, since the output may be the input. */
static void permute(fused_input *in, const entry *entries, uint64_t count, const host_view *output,
                    uint64_t first) {
    if (!output->scalar)
        return;
    host_view copy = *output;
    copy.stride = copy.element_size;
    copy.data = test_allocate(count, copy.element_size);
    for (uint64_t i = 0; i < count; i++)
        input_move(in, entries[i].position, &copy, i);
    for (uint64_t i = 0; i < count; i++)
        memcpy(host_at(output, first + i), host_at(&copy, i), copy.element_size);
    free(copy.data);
}

vkp_fault reference_sort(const vkp_sort_desc *desc) {
    fused_input keys;
    fused_input values;
    input_open(&keys, desc->keys, &desc->fusion, desc->count, desc->output.count);
    input_open(&values, desc->values, &(vkp_fusion){0}, (vkp_view){0}, 0);
    host_view output = host_view_of(desc->output);
    host_view output_values = host_view_of(desc->output_values);
    host_view positions = host_view_of(desc->positions);
    for (uint64_t s = 0, n = segment_count(&desc->segments, keys.capacity); s < n; s++) {
        range r = anchored_range(&desc->segments, s, &keys);
        uint64_t count = 0;
        entry *entries = sorted_entries(desc, &keys, r, &count);
        permute(&keys, entries, count, &output, r.first);
        permute(&values, entries, count, &output_values, r.first);
        for (uint64_t i = 0; i < count; i++)
            store_integer(&positions, r.first + i,
                          position_in(&desc->segments, r, entries[i].position));
        free(entries);
    }
    return keys.fault;
}

static number worst_key(vkp_type type, bool smallest) {
    if (smallest && vkp_type_is_float(type))
        return real_number(NAN);
    return number_identity(smallest ? VKP_OP_MIN : VKP_OP_MAX, type);
}

vkp_fault reference_top_k(const vkp_top_k_desc *desc) {
    vkp_sort_desc best_first = {.keys = desc->keys,
                                .output = desc->output,
                                .key_type = desc->key_type,
                                .descending = !desc->smallest};
    fused_input keys;
    input_open(&keys, desc->keys, &desc->fusion, desc->count, 0);
    host_view output = host_view_of(desc->output);
    host_view positions = host_view_of(desc->positions);
    for (uint64_t s = 0, n = segment_count(&desc->segments, keys.capacity); s < n; s++) {
        range r = anchored_range(&desc->segments, s, &keys);
        uint64_t count = 0;
        entry *entries = sorted_entries(&best_first, &keys, r, &count);
        permute(&keys, entries, count < desc->k ? count : desc->k, &output, s * desc->k);
        for (uint64_t i = 0; i < desc->k; i++)
            store_integer(&positions, s * desc->k + i,
                          i < count ? entries[i].position - r.first : UINT64_MAX);
        for (uint64_t i = count; output.scalar && i < desc->k; i++)
            host_set(&output, s * desc->k + i, 0, worst_key(output.scalar, desc->smallest));
        free(entries);
    }
    return keys.fault;
}

/* How many of the first count keys have a key_order to the needle that is below limit. */
static uint64_t keys_before(const host_view *keys, uint64_t count, number needle, bool descending,
                            int limit) {
    uint64_t low = 0;
    while (low < count) {
        uint64_t middle = low + (count - low) / 2;
        if (key_order(host_get(keys, middle, 0), needle, descending) < limit)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

vkp_fault reference_search(const vkp_search_desc *desc) {
    fused_input in;
    input_open(&in, desc->input, &desc->fusion, desc->count,
               desc->lower.type ? desc->lower.count : desc->upper.count);
    host_view keys = host_view_of(desc->keys);
    host_view lower = host_view_of(desc->lower);
    host_view upper = host_view_of(desc->upper);
    uint64_t count = clamped_count(desc->key_count, keys.count);
    for (uint64_t i = 0; i < in.count; i++) {
        number needle = key_at(&in, i, keys.scalar);
        store_integer(&lower, i, keys_before(&keys, count, needle, desc->descending, 0));
        store_integer(&upper, i, keys_before(&keys, count, needle, desc->descending, 1));
    }
    return in.fault;
}

vkp_fault reference_runs(const vkp_runs_desc *desc) {
    fused_input keys;
    input_open(&keys, desc->keys, &desc->fusion, desc->count, 0);
    vkp_type type = compared_type(desc->keys, desc->output, desc->key_type);
    host_view output = host_view_of(desc->output);
    host_view lengths = host_view_of(desc->lengths);
    host_view offsets = host_view_of(desc->offsets);
    host_view found = host_view_of(desc->found);
    uint64_t capacity = capacity_within(capacity_within(UINT64_MAX, &output), &lengths);
    capacity = offsets.scalar && offsets.count - 1 < capacity ? offsets.count - 1 : capacity;
    uint64_t runs = 0;
    store_integer(&offsets, 0, 0);
    for (uint64_t first = 0, end = 0; first < keys.count; first = end) {
        number key = key_at(&keys, first, type);
        while (end < keys.count && key_order(key_at(&keys, end, type), key, false) == 0)
            end++;
        if (runs == capacity) {
            report_fault(&keys.fault, VKP_ERROR_CAPACITY, capacity);
            continue;
        }
        if (output.scalar)
            input_move(&keys, first, &output, runs);
        store_integer(&lengths, runs, end - first);
        store_integer(&offsets, ++runs, end);
    }
    store_integer(&found, 0, runs);
    return keys.fault;
}
