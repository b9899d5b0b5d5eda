/* The primitives that handle each element by itself: gather, map, kernel, select and scatter. */
#include "support/reference/input.h"
#include "support/reference/reference.h"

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
    for (uint64_t i = 0; i < in.count; i++)
        input_move(&in, i, &output, i);
    return in.fault;
}

vkp_fault reference_kernel(const vkp_kernel_desc *desc) {
    uint64_t size = desc->size || desc->per_workgroup ? desc->size : desc->views[0].view.count;
    twin_of_kernel(desc->body)(desc, clamped_count(desc->count, size));
    return (vkp_fault){.result = VKP_OK};
}

static uint64_t select_capacity(const vkp_select_desc *desc) {
    uint64_t capacity = desc->output.type ? desc->output.count : UINT64_MAX;
    return desc->positions.type && desc->positions.count < capacity ? desc->positions.count
                                                                    : capacity;
}

vkp_fault reference_select(const vkp_select_desc *desc) {
    fused_input in;
    input_open(&in, desc->input, &desc->fusion, desc->count, desc->flags.count);
    host_view flags = host_view_of(desc->flags);
    host_view output = host_view_of(desc->output);
    host_view positions = host_view_of(desc->positions);
    expression_twin *where = twin_of(desc->where);
    uint64_t capacity = select_capacity(desc);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < in.count; i++) {
        input_enter(&in, i);
        if (!(where ? where(&in.scope).at[0] : host_get(&flags, i, 0)).bits)
            continue;
        if (kept == capacity) {
            report_fault(&in.fault, VKP_ERROR_CAPACITY, capacity);
            continue;
        }
        if (output.scalar)
            input_move(&in, i, &output, kept);
        if (positions.scalar)
            host_set(&positions, kept, 0, unsigned_number(i));
        kept++;
    }
    if (desc->selected.type)
        view_set(desc->selected, 0, unsigned_number(kept));
    return in.fault;
}

static void combine_into(fused_input *in, uint64_t i, vkp_op op, const host_view *output,
                         uint64_t target) {
    element old;
    element x;
    element_load(&old, output, target);
    input_read(in, i, &old, &x);
    for (uint32_t c = 0; c < old.length; c++)
        host_set(output, target, c, number_combine(op, old.at[c], x.at[c]));
}

vkp_fault reference_scatter(const vkp_scatter_desc *desc) {
    fused_input in;
    input_open(&in, desc->input, &desc->fusion, desc->count, desc->indices.count);
    host_view indices = host_view_of(desc->indices);
    host_view output = host_view_of(desc->output);
    for (uint64_t i = 0; desc->op && !desc->keep_output && i < output.count; i++)
        element_store(&ELEMENT(number_identity(desc->op, output.scalar)), &output, i);
    for (uint64_t i = 0; i < in.count; i++) {
        uint64_t target = host_get(&indices, i, 0).bits;
        if (target >= output.count) {
            if (!desc->ignore_outside)
                report_fault(&in.fault, VKP_ERROR_INDEX, i);
        } else if (desc->op) {
            combine_into(&in, i, desc->op, &output, target);
        } else {
            input_move(&in, i, &output, target);
        }
    }
    return in.fault;
}
