/* The primitives that handle each element by itself: gather, map, kernel, select and expand. */
#include "support/reference/reference.h"
#include "support/reference/segments.h"

vkp_fault reference_gather(const vkp_gather_desc *desc) {
    host_view input = host_view_of(desc->input);
    host_view indices = host_view_of(desc->indices);
    host_view output = host_view_of(desc->output);
    host_view fill = host_view_of_value(&desc->fill);
    uint64_t count = clamped_count(desc->count, indices.count);
    vkp_fault fault = {.result = VKP_OK};
    for (uint64_t i = 0; i < count; i++) {
        uint64_t source = host_get(&indices, i, 0).bits;
        if (source < input.count) {
            memcpy(host_at(&output, i), host_at(&input, source), output.element_size);
            continue;
        }
        for (uint32_t byte = 0; byte < output.element_size; byte++)
            host_at(&output, i)[byte] = fill.scalar ? fill.data[byte % fill.element_size] : 0;
        if (!fill.scalar)
            report_fault(&fault, VKP_ERROR_INDEX, i);
    }
    return fault;
}

vkp_fault reference_map(const vkp_map_desc *desc) {
    fused_input in;
    input_open(&in, desc->input, &desc->fusion, desc->count, desc->output.count);
    host_view output = host_view_of(desc->output);
    const vkp_segments *segments = &desc->segments;
    for (uint64_t s = 0; s < segment_count(segments, in.capacity); s++) {
        range r = anchored_range(segments, s, &in);
        in.scope.segment = (int64_t)s;
        for (size_t k = 0; k < VKP_MAX_OPERANDS && segments->operands[k].name; k++) {
            host_view operand = host_view_of(segments->operands[k].view);
            element_load(&in.scope.segment_operands[k], &operand, s);
        }
        for (uint64_t i = r.first; i < r.end; i++) {
            in.scope.position = (int64_t)(i - r.first);
            input_move(&in, i, &output, i);
        }
    }
    return in.fault;
}

vkp_fault reference_kernel(const vkp_kernel_desc *desc) {
    uint64_t size = desc->size || desc->per_workgroup ? desc->size : desc->views[0].view.count;
    twin_of_kernel(desc->body)(desc, clamped_count(desc->count, size));
    return (vkp_fault){.result = VKP_OK};
}

vkp_fault reference_select(const vkp_select_desc *desc) {
    fused_input in;
    input_open(&in, desc->input, &desc->fusion, desc->count, desc->flags.count);
    host_view flags = host_view_of(desc->flags);
    host_view output = host_view_of(desc->output);
    host_view positions = host_view_of(desc->positions);
    expression_twin *where = twin_of(desc->where);
    uint64_t capacity = capacity_within(capacity_within(UINT64_MAX, &output), &positions);
    uint64_t kept = 0;
    uint64_t chosen = 0;
    for (uint64_t i = 0; i < in.count; i++) {
        input_enter(&in, i);
        if (!(where ? where(&in.scope).at[0] : host_get(&flags, i, 0)).bits)
            continue;
        chosen++;
        if (kept == capacity) {
            report_fault(&in.fault, VKP_ERROR_CAPACITY, capacity);
            continue;
        }
        if (output.scalar)
            input_move(&in, i, &output, kept);
        store_integer(&positions, kept++, i);
    }
    if (desc->selected.type)
        view_set(desc->selected, 0, unsigned_number(kept));
    if (desc->chosen.type)
        view_set(desc->chosen, 0, unsigned_number(chosen));
    return in.fault;
}

vkp_fault reference_expand(const vkp_expand_desc *desc) {
    fused_input in;
    input_open(&in, desc->input, &desc->fusion, desc->count, desc->counts.count);
    host_view counts = host_view_of(desc->counts);
    host_view output = host_view_of(desc->output);
    host_view sources = host_view_of(desc->sources);
    host_view ranks = host_view_of(desc->ranks);
    uint64_t capacity =
        capacity_within(capacity_within(capacity_within(UINT64_MAX, &output), &sources), &ranks);
    uint64_t written = 0;
    for (uint64_t i = 0; i < in.count; i++) {
        number copies = host_get(&counts, i, 0);
        if (number_real(copies) < 0) {
            report_fault(&in.fault, VKP_ERROR_NEGATIVE_COUNT, i);
            continue;
        }
        if (copies.bits > capacity - written)
            report_fault(&in.fault, VKP_ERROR_CAPACITY, capacity);
        for (uint64_t rank = 0; rank < copies.bits && written < capacity; rank++, written++) {
            if (output.scalar)
                input_move(&in, i, &output, written);
            store_integer(&sources, written, i);
            store_integer(&ranks, written, rank);
        }
    }
    if (desc->written.type)
        view_set(desc->written, 0, unsigned_number(written));
    return in.fault;
}
