#include "ops/records.h"

vkp_result vkpi_choose_units(const vkpi_lowering *l, vkp_type type, uint64_t address_bits,
                             uint32_t widest, vkpi_units *units) {
    uint32_t size = vkp_type_size(type);
    uint32_t wide = vkpi_alignment_of(size, widest);
    uint32_t narrow = vkpi_min32(vkpi_scalar_size(type), 4);
    if (wide == 2 && !vkpi_supports_type(l->profile, VKP_U16))
        wide = 1;
    uint32_t alignment = vkpi_alignment_of(address_bits, wide);
    uint32_t chosen = alignment == wide ? wide : (alignment >= 4 ? 4 : narrow);
    if (vkpi_type_is_record(type) && !vkpi_supports_type(l->profile, VKP_U8))
        narrow = vkpi_min32(wide, 4);
    *units = (vkpi_units){size, wide, narrow, chosen};
    return chosen == 1 ? vkpi_require_features(l, vkpi_type_features(VKP_U8), "a record",
                                               "not aligned to 4 bytes")
                       : VKP_OK;
}

vkp_result vkpi_choose_copying_units(const vkpi_lowering *l, vkp_type type, uint64_t address_bits,
                                     uint32_t widest, vkpi_units *units) {
    enum {
        MAX_CAPPED_UNITS = 4096
    };
    VKPI_TRY(vkpi_choose_units(l, type, address_bits, widest, units));
    VKPI_REQUIRE(!l->profile->loops_are_capped ||
                     units->record_size <= MAX_CAPPED_UNITS * units->chosen,
                 VKP_ERROR_LIMIT,
                 "this driver caps loops, which limits records of this alignment to %u bytes; move "
                 "positions and gather by them",
                 MAX_CAPPED_UNITS * units->chosen);
    return VKP_OK;
}

void vkpi_emit_units(vkpi_lowering *l, const vkpi_units *units) {
    vkpi_pass_u32(l, "k_unit", units->chosen);
    VKPI_LINE(l,
              "#define K_RECORD_SIZE $u0\n#define K_WIDE_UNIT $u1\n#define K_NARROW_UNIT "
              "$u2\n#include \"parts/units.glsl\"\n",
              NULL, units->record_size, units->wide, units->narrow);
}

uint32_t vkpi_steps_for_records(const vkpi_units *units, uint32_t steps) {
    return (uint32_t)vkpi_floor_power(steps / (units->record_size / units->narrow));
}
