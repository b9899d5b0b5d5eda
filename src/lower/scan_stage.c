#include "lower/scan_stage.h"

#include "lower/look_back.h"
#include "lower/operator.h"

/* A thread takes as many elements as the policy's words of state hold. A division is long code, and
 * with it fewer are as fast and compile sooner. */
static vkpi_batch choose_batch(const vkpi_lowering *l, const vkpi_source *source, vkp_type output,
                               uint32_t state_words) {
    vkpi_batch batch = vkpi_choose_batch(l, source, vkpi_type_is_record(output) ? 0 : output);
    bool divides = source->code && source->code->has_divisions;
    uint32_t items = (uint32_t)vkpi_floor_power(l->policy->scan_words /
                                                vkpi_max32(state_words, divides ? 2 : 1));
    batch.pack = vkpi_min32(batch.pack, vkpi_max32(items, 4));
    batch.batch = vkpi_max32(items / batch.pack, 1);
    return batch;
}

vkp_result vkpi_lower_scan_stage(vkpi_lowering *l, const vkpi_scan *scan) {
    const vkpi_source *source = scan->source;
    vkpi_operator op = scan->sums_counts ? (vkpi_operator){VKP_OP_SUM, VKP_U32, true} : l->node->op;
    uint32_t own_words = vkpi_state_words(l, &op);
    uint32_t state_words = own_words + (source->segments ? 1 : 0);
    vkpi_batch batch = choose_batch(l, source, scan->output->type,
                                    l->policy->packs_flags ? own_words : state_words);
    uint32_t workgroup_size = l->policy->workgroup_size;
    vkpi_begin_stage(l, "scan", workgroup_size);
    vkpi_set_source(l, source,
                    &(vkpi_source_form){.value = op.type,
                                        .value_from = scan->sums_counts ? "counts" : NULL,
                                        .batch = batch});
    if (scan->sums_counts)
        vkpi_set_text(&l->inputs, "operator", "saturating");
    else
        vkpi_set_operator(l, &op, false);
    vkpi_set_sink(l, scan->output, source->code, batch.pack);
    vkpi_pass_view(l, "k_total", scan->total);
    if (vkpi_is_given(scan->init))
        vkpi_pass_value(l, "k_init", scan->init);
    vkpi_set_number(&l->inputs, "has_init", vkpi_is_given(scan->init));
    vkpi_set_number(&l->inputs, "exclusive", scan->exclusive);
    vkpi_set_number(&l->inputs, "lane_bits",
                    vkpi_log2(vkpi_subgroup_size(l->profile, workgroup_size)));
    return vkpi_end_look_back(
        l, &(vkpi_look_back){.items = batch.pack * batch.batch,
                             .rounds = vkpi_source_steps(l, source, l->policy->scan_rounds),
                             .state_words = state_words,
                             .is_float_sum = op.op == VKP_OP_SUM && vkp_type_is_float(op.type)});
}
