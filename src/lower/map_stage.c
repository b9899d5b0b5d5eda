#include "lower/map_stage.h"

#include "lower/operator.h"

void vkpi_begin_map_stage(vkpi_lowering *l) {
    vkpi_begin_stage(l, "map", l->policy->workgroup_size);
}

vkp_result vkpi_end_map_stage(vkpi_lowering *l, const vkpi_source *source, const vkpi_port *output,
                              const char *value_from) {
    bool copies = !value_from && !vkpi_has_map(source) && source->input->type == output->type;
    vkpi_port stored = *output;
    stored.type = copies ? vkpi_type_bits(output->type) : output->type;
    vkpi_batch batch = vkpi_choose_batch(l, source, stored.type);
    uint32_t tile = l->policy->workgroup_size * batch.pack * batch.batch *
                    vkpi_affordable_steps(l, l->policy->batches_per_tile);
    vkpi_set_source(l, source, &(vkpi_source_form){stored.type, value_from, copies, batch});
    vkpi_set_sink(l, &stored, NULL, batch.pack);
    vkpi_pass_word(l, "k_tile", tile);
    return vkpi_end_stage(l, vkpi_divide_up(source->length, tile), 0);
}
