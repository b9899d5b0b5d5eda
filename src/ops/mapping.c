#include "ops/mapping.h"

#include "ops/operator.h"

vkp_result vkpi_end_mapping(vkpi_lowering *l, const vkpi_source *source, const vkpi_span *output,
                            const char *own_map) {
    bool copies = !own_map && !source->fusion->map && source->input.type == output->type;
    vkpi_span stored = *output;
    stored.type = copies ? vkpi_type_bits(output->type) : output->type;
    vkpi_operator op;
    VKPI_TRY(vkpi_choose_operator(l, VKP_OP_DEFAULT, NULL, NULL, stored.type, &op));
    vkpi_batch batch = vkpi_choose_batch(l, source, stored.type);
    uint32_t tile = l->policy->workgroup_size * batch.pack * batch.batch *
                    vkpi_affordable_steps(l, source, l->policy->batches_per_tile);
    vkpi_define_type(l, "K_ACCUMULATOR", stored.type);
    vkpi_emit_source(
        l, source,
        &(vkpi_source_form){
            .value = stored.type, .keeps_bits = copies, .own_map = own_map, .batch = batch});
    vkpi_emit_sink(l, &op, &stored, batch.pack);
    vkpi_pass_u32(l, "k_tile", tile);
    VKPI_INCLUDE(l, "stages/map.glsl");
    return vkpi_end_stage(l, vkpi_divide_up(source->count.most, tile), 0);
}

vkp_result vkpi_lower_mapping(vkpi_lowering *l, const vkpi_source *source,
                              const vkpi_span *output) {
    vkpi_begin_stage(l, l->policy->workgroup_size);
    return vkpi_end_mapping(l, source, output, NULL);
}
