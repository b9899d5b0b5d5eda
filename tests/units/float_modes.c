/* The execution modes in the final SPIR-V. No lavapipe offers all of them. */
#include "imagined_device.h"
#include "spirv/opcodes.h"
#include "support/harness.h"

enum {
    DENORM_PRESERVE = 4459,
    SIGNED_ZERO_INF_NAN_PRESERVE = 4461,
    ROUNDING_MODE_RTE = 4462
};

/* The sum of the widths that have the mode. */
static uint32_t widths_with(const vkpi_text *spirv, uint32_t mode) {
    const uint32_t *words = (const uint32_t *)spirv->items;
    uint32_t widths = 0;
    VKPI_FOR_INSTRUCTIONS(at, words + SPV_HEADER_WORDS, words + spirv->count / sizeof *words) {
        if (vkpi_opcode_of(at) == SPV_EXECUTION_MODE && at[2] == mode)
            widths += at[3];
    }
    return widths;
}

static void check_modes(vkpi_float_modes offered) {
    imagined_device *device = imagine_device(NVIDIA_GPU);
    device->profile.float_modes = offered;
    vkp_map_desc map = {.input = imagine_view(VKP_F16, 9),
                        .fusion.map = "double(float(x * x) + 1.0) / 3.0",
                        .output = imagine_view(VKP_F64, 9)};
    vkpi_text spirv = {0};
    const vkpi_code *culprit = NULL;
    assert_ok(plan_member(device, &vkpi_map_primitive, &map));
    assert_ok(vkpi_assemble(&device->toolchain, device->plan.repertoire.programs.items, &spirv,
                            &culprit));
    assert_int_equal(widths_with(&spirv, DENORM_PRESERVE), offered.keeps_subnormals);
    assert_int_equal(widths_with(&spirv, SIGNED_ZERO_INF_NAN_PRESERVE), offered.keeps_specials);
    assert_int_equal(widths_with(&spirv, ROUNDING_MODE_RTE), offered.rounds_to_even);
    vkpi_text_free(&spirv);
    forget_device(device);
}

TEST(every_width_gets_every_mode) {
    check_modes((vkpi_float_modes){16 + 32 + 64, 16 + 32 + 64, 16 + 32 + 64});
}

TEST(no_mode_is_asked_for_that_the_device_lacks) {
    check_modes((vkpi_float_modes){16, 32 + 64, 0});
}

RUN_TESTS(CASE(every_width_gets_every_mode), CASE(no_mode_is_asked_for_that_the_device_lacks))
