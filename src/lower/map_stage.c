#include "lower/map_stage.h"

#include "lower/operator.h"

void vkpi_begin_map_stage(vkpi_lowering *l) {
    vkpi_begin_stage(l, "map", l->policy->workgroup_size);
}

static vkp_result end_map_stage(vkpi_lowering *l, const vkpi_source *source, vkpi_batch batch,
                                bool has_output) {
    uint32_t tile = l->policy->workgroup_size * batch.pack * batch.batch *
                    vkpi_source_steps(l, source, l->policy->batches_per_tile);
    vkpi_set_number(&l->inputs, "has_output", has_output);
    return vkpi_end_light_stage(l, tile, source->length);
}

vkp_result vkpi_end_map_stage(vkpi_lowering *l, const vkpi_source *source, const vkpi_port *output,
                              const char *value_from) {
    bool copies = !value_from && !vkpi_has_map(source) && source->input->type == output->type;
    vkpi_port stored = *output;
    stored.type = copies ? vkpi_type_bits(output->type) : output->type;
    vkpi_batch batch = vkpi_choose_batch(l, source, stored.type);
    vkpi_set_source(l, source, &(vkpi_source_form){stored.type, value_from, copies, batch});
    /* The value is converted already, so a bf16 is its bits. */
    stored.type = stored.type == VKP_BF16 ? VKP_U16 : stored.type;
    vkpi_set_sink(l, &stored, NULL, batch.pack);
    return end_map_stage(l, source, batch, true);
}

vkp_result vkpi_lower_fed_map_stage(vkpi_lowering *l) {
    vkpi_source source = vkpi_bare_source(l->node);
    vkpi_batch batch = vkpi_choose_fed_batch(l, 0);
    vkpi_begin_map_stage(l);
    vkpi_set_source(l, &source, &(vkpi_source_form){.value = VKP_U32, .batch = batch});
    return end_map_stage(l, &source, batch, false);
}
