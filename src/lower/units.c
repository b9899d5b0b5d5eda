#include "lower/units.h"

vkpi_units vkpi_choose_units(const vkpi_profile *profile, vkp_type type, uint64_t address_bits,
                             uint32_t widest) {
    uint32_t size = vkp_type_size(type);
    uint32_t wide = vkpi_alignment_of(size, widest);
    uint32_t narrow = vkpi_min32(vkpi_scalar_size(type), 4);
    if (wide == 2 && !vkpi_supports_type(profile, VKP_U16))
        wide = 1;
    uint32_t alignment = vkpi_alignment_of(address_bits, wide);
    uint32_t chosen = alignment == wide ? wide : (alignment >= 4 ? 4 : narrow);
    if (vkpi_type_is_record(type) && !vkpi_supports_type(profile, VKP_U8))
        narrow = vkpi_min32(wide, 4);
    return (vkpi_units){size, wide, narrow, chosen};
}

vkpi_units vkpi_units_between(const vkpi_profile *profile, const vkpi_port *from,
                              const vkpi_port *to) {
    return vkpi_choose_units(profile, to->type, vkpi_address_bits(from) | vkpi_address_bits(to),
                             4 * profile->policy.chunk_words);
}

vkp_result vkpi_require_units(const vkpi_draft *draft, vkpi_units units) {
    return units.chosen == 1 ? vkpi_require_features(draft, vkpi_type_features(VKP_U8), "a record",
                                                     "not aligned to 4 bytes")
                             : VKP_OK;
}

vkp_result vkpi_require_copyable(const vkpi_draft *draft, vkpi_units units) {
    uint32_t most = draft->profile->policy.record_units * units.chosen;
    VKPI_TRY(vkpi_require_units(draft, units));
    VKPI_REQUIRE(most == 0 || units.record_size <= most, VKP_ERROR_LIMIT,
                 "this driver caps loops, which limits records of this alignment to %u bytes; move "
                 "positions and gather by them",
                 most);
    return VKP_OK;
}

vkp_result vkpi_require_movable(const vkpi_draft *draft, const vkpi_port *input,
                                const vkpi_port *output) {
    return vkpi_type_is_record(output->type)
               ? vkpi_require_copyable(draft, vkpi_units_between(draft->profile, input, output))
               : VKP_OK;
}

void vkpi_set_units(vkpi_lowering *l, const vkpi_units *units) {
    vkpi_pass_word(l, "k_unit", units->chosen);
    vkpi_set_number(&l->inputs, "record_size", units->record_size);
    vkpi_set_number(&l->inputs, "wide_unit", units->wide);
    vkpi_set_number(&l->inputs, "narrow_unit", units->narrow);
}

uint32_t vkpi_set_moved(vkpi_lowering *l, vkpi_source source, const vkpi_port *output,
                        uint32_t wanted_steps) {
    const vkpi_port *input = source.input;
    bool moves_records = vkpi_type_is_record(output->type);
    vkp_type value = vkpi_has_map(&source) ? output->type : vkpi_type_bits(input->type);
    /* Records are no part of an element. They are copied from where they lie. */
    if (vkpi_type_is_record(input->type) || value == 0) {
        source.input = &vkpi_no_port;
        value = VKP_U32;
    }
    vkpi_set_source(l, &source, &(vkpi_source_form){.value = value, .keeps_bits = true});
    vkpi_set_number(&l->inputs, "moves_records", moves_records);
    if (!moves_records)
        return vkpi_affordable_steps(l, wanted_steps);
    vkpi_units units = vkpi_units_between(l->profile, input, output);
    vkpi_pass_view(l, "k_records", input);
    vkpi_set_units(l, &units);
    return (uint32_t)vkpi_floor_power(wanted_steps / (units.record_size / units.narrow));
}
