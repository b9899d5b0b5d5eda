/* The template engine, and the size of what comes out of it. */
#include "glsl/template.h"
#include "imagined_device.h"
#include "support/harness.h"

static vkp_result expand(const char *file, vkpi_inputs *inputs, vkpi_text *out) {
    vkp_result result = vkpi_expand_template(out, file, inputs, VKPI_ALL_OVERLOADS);
    vkpi_free(NULL, inputs->items);
    return result;
}

TEST(placeholders_and_conditions_are_resolved) {
    vkpi_inputs inputs = {0};
    vkpi_text out = {0};
    vkpi_set_type(&inputs, "output", VKP_VECTOR(VKP_F32, 3));
    vkpi_set_number(&inputs, "has_finish", 0);
    assert_ok(expand("parts/finish.glsl", &inputs, &out));
    assert_string_equal(
        out.items, "\nvec3 k0_finish(const K_RESULT a, const Position i) { return vec3(a); }\n");
    vkpi_text_free(&out);
}

TEST(a_missing_input_is_an_error) {
    vkpi_inputs inputs = {0};
    vkpi_text out = {0};
    vkpi_set_type(&inputs, "output", VKP_F32);
    assert_error(expand("parts/finish.glsl", &inputs, &out), VKP_ERROR_COMPILE,
                 "parts/finish.glsl: the input has_finish is missing");
    vkpi_text_free(&out);
}

TEST(a_plain_sum_is_short_and_resolved) {
    for (device_model model = 0; model < DEVICE_MODELS; model++) {
        imagined_device *device = imagine_device(model);
        vkp_reduce_desc sum = {.input = imagine_view(VKP_F32, 1 << 20),
                               .output = imagine_view(VKP_F32, 1)};
        vkpi_text source = {0};
        assert_ok(plan_member(device, &vkpi_reduce_primitive, &sum));
        assert_ok(
            vkpi_append_program(&source, &device->profile, device->plan.repertoire.programs.items));
        size_t lines = 0;
        for (size_t at = 0; at < source.count; at++)
            lines += source.items[at] == '\n';
        assert_in_range(lines, 100, 400);
        assert_null(strstr(source.items, "#if"));
        assert_null(strstr(source.items, "#define"));
        assert_null(strstr(source.items, "double"));
        vkpi_text_free(&source);
        forget_device(device);
    }
}

RUN_TESTS(CASE(placeholders_and_conditions_are_resolved), CASE(a_missing_input_is_an_error),
          CASE(a_plain_sum_is_short_and_resolved))
