#include "spirv/float_modes.h"

#include "base/numbers.h"

static bool is_float_arithmetic(vkpi_opcode opcode) {
    /* The range holds the remainders, and the products of vectors and matrices. */
    return opcode == SPV_F_NEGATE || opcode == SPV_F_ADD || opcode == SPV_F_SUB ||
           opcode == SPV_F_MUL || opcode == SPV_F_DIV || (opcode >= SPV_F_REM && opcode <= SPV_DOT);
}

void vkpi_forbid_contractions(vkpi_module *module) {
    VKPI_FOR_WORDS(at, module->sections[VKPI_FUNCTIONS]) {
        if (is_float_arithmetic(vkpi_opcode_of(at)))
            VKPI_EMIT(module, &module->sections[VKPI_DECORATIONS], SPV_DECORATE, at[2],
                      SPV_DECORATION_NO_CONTRACTION);
    }
}

void vkpi_set_float_modes(vkpi_module *module, const vkpi_float_modes *modes) {
    const struct {
        uint32_t widths, capability, mode;
    } wanted[] = {
        {modes->keeps_subnormals, 4464, 4459}, /* DenormPreserve */
        {modes->keeps_specials, 4466, 4461},   /* SignedZeroInfNanPreserve */
        {modes->rounds_to_even, 4467, 4462},   /* RoundingModeRTE */
    };
    for (size_t i = 0; i < VKPI_LENGTH(wanted); i++) {
        for (uint32_t width = 16; width <= 64; width *= 2) {
            if (!(wanted[i].widths & width))
                continue;
            vkpi_emit_once(module, VKPI_CAPABILITIES,
                           (const uint32_t[]){2U << 16 | SPV_CAPABILITY, wanted[i].capability});
            VKPI_EMIT(module, &module->sections[VKPI_EXECUTION_MODES], SPV_EXECUTION_MODE,
                      module->entry_point, wanted[i].mode, width);
        }
    }
}
