#include "ops/moved.h"

vkp_result vkpi_prepare_move(const vkpi_lowering *l, const vkpi_span *output, vkpi_moved *moved) {
    vkpi_span *input = &moved->source.input;
    moved->records = (vkpi_span){0};
    moved->value = VKP_U32; /* where no value is stored */
    if (moved->source.fusion->map) {
        moved->value = output->type != 0 ? output->type : moved->value;
        return vkpi_require_type(l, moved->value, "output", 0);
    }
    if (output->type != 0)
        VKPI_TRY(vkpi_require_same_type(output, "output", input->type, "input"));
    if (!vkpi_type_is_record(input->type)) {
        moved->value = input->type != 0 ? vkpi_type_bits(input->type) : moved->value;
        return VKP_OK;
    }
    vkpi_span records = *input;
    *input = (vkpi_span){0};
    if (output->type == 0)
        return VKP_OK;
    moved->records = records;
    return vkpi_choose_copying_units(l, records.type,
                                     vkpi_span_bits(&records) | vkpi_span_bits(output),
                                     4 * l->policy->chunk_words, &moved->units);
}

void vkpi_emit_moved(vkpi_lowering *l, const vkpi_moved *moved) {
    vkpi_emit_source(l, &moved->source,
                     &(vkpi_source_form){.value = moved->value, .keeps_bits = true});
    if (moved->records.type != 0) {
        vkpi_pass_span(l, "k_records", &moved->records);
        vkpi_emit_units(l, &moved->units);
    }
}

uint32_t vkpi_moving_steps(const vkpi_lowering *l, const vkpi_moved *moved, uint32_t wanted) {
    return moved->records.type != 0 ? vkpi_steps_for_records(&moved->units, wanted)
                                    : vkpi_affordable_steps(l, &moved->source, wanted);
}
