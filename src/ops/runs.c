#include "base/views.h"
#include "graph/keys.h"
#include "lower/select_stage.h"
#include "ops/primitives.h"

enum {
    DEPTH = 4 /* lengths that a thread takes in a step */
};

typedef struct settings {
    uint64_t capacity;
    vkp_type key;
} settings;

static vkp_result describe(vkpi_draft *draft, const vkp_runs_desc *desc) {
    settings s = {0};
    const vkpi_port *output;
    VKPI_REQUIRE(vkpi_view_is_given(&desc->output) || vkpi_view_is_given(&desc->lengths) ||
                     vkpi_view_is_given(&desc->offsets) || vkpi_view_is_given(&desc->found),
                 VKP_ERROR_ARGUMENT, "give at least one of output, lengths, offsets and found");
    VKPI_TRY(vkpi_bind_keys(
        draft,
        (vkpi_fused_input){.input = &desc->keys, .fusion = &desc->fusion, .count = &desc->count},
        &desc->output, desc->key_type, &s.key));
    uint64_t length = draft->length;
    s.capacity = vkpi_lower_capacity(length, &desc->output, 0);
    s.capacity = vkpi_lower_capacity(s.capacity, &desc->lengths, 0);
    s.capacity = vkpi_lower_capacity(s.capacity, &desc->offsets, 1);
    if (s.capacity < length)
        vkpi_may_fault_below(draft, s.capacity);
    VKPI_KEEP_SETTINGS(draft, s);
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output", VKPI_WRITES | VKPI_OPTIONAL,
                       s.capacity, &output));
    VKPI_TRY(vkpi_bind_positions(draft, VKPI_OUTPUT_PAYLOAD, &desc->lengths, "lengths", s.capacity,
                                 length));
    VKPI_TRY(vkpi_bind_positions(draft, VKPI_POSITIONS, &desc->offsets, "offsets", s.capacity + 1,
                                 length));
    return vkpi_bind_positions(draft, VKPI_TOTAL, &desc->found, "found", 1, s.capacity);
}

static vkp_result lower_lengths(vkpi_lowering *l, const vkpi_selection *runs,
                                const vkpi_port *lengths) {
    l->is_counted = true;
    vkpi_begin_stage(l, "run_lengths", l->policy->workgroup_size);
    vkpi_set_type(&l->inputs, "offsets", runs->positions->type);
    vkpi_set_type(&l->inputs, "lengths", lengths->type);
    vkpi_pass_count(l, runs->capacity, runs->selected);
    vkpi_pass_view(l, "k_offsets", runs->positions);
    vkpi_pass_view(l, "k_lengths", lengths);
    return vkpi_end_light_stage(l, l->policy->workgroup_size * DEPTH * l->policy->batches_per_tile,
                                runs->capacity);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    settings s;
    VKPI_READ_SETTINGS(node, s);
    const vkpi_port *lengths = vkpi_port_of(node, VKPI_OUTPUT_PAYLOAD);
    vkpi_port offsets = *vkpi_port_of(node, VKPI_POSITIONS);
    vkpi_port found = *vkpi_port_of(node, VKPI_TOTAL);
    vkpi_selection runs = {s.key,    s.capacity, vkpi_port_of(node, VKPI_OUTPUT),
                           &offsets, &found,     &vkpi_no_port};
    if (!vkpi_is_given(lengths)) {
        l->traits.role = VKPI_LEADS;
        return vkpi_lower_select_stage(l, &runs);
    }
    if (!vkpi_is_given(&offsets))
        offsets = vkpi_take_scratch(l, lengths->type, s.capacity + 1);
    if (!vkpi_is_given(&found))
        found = vkpi_take_scratch(l, lengths->type, 1);
    VKPI_TRY(vkpi_lower_select_stage(l, &runs));
    return lower_lengths(l, &runs, lengths);
}

VKPI_DEFINE_PRIMITIVE(runs, describe, lower)
