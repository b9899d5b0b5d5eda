#include "merge/entry.h"
#include "ops/look_back.h"
#include "ops/operator.h"

#include <vkprim/scan.h>

/* As many elements as the policy's words of state hold. */
static vkpi_batch choose_batch(const vkpi_lowering *l, const vkpi_source *source, vkp_type output,
                               uint32_t state_words) {
    vkpi_batch batch = vkpi_choose_batch(l, source, vkpi_type_is_record(output) ? 0 : output);
    uint32_t items = (uint32_t)vkpi_floor_power(l->policy->scan_words / state_words);
    batch.pack = vkpi_min32(batch.pack, vkpi_max32(items, 4));
    batch.batch = vkpi_max32(items / batch.pack, 1);
    return batch;
}

static vkp_result lower_scan(vkpi_lowering *l, const vkp_scan_desc *desc) {
    vkpi_source source;
    vkpi_operator op;
    vkpi_span output;
    vkpi_span total;
    vkpi_value init;
    VKPI_TRY(vkpi_refuse_positions(desc->op));
    VKPI_TRY(vkpi_bind_source(l,
                              &(vkpi_source_desc){.input = &desc->input,
                                                  .role = "input",
                                                  .flags = VKPI_IN_PLACE,
                                                  .fusion = &desc->fusion,
                                                  .count = &desc->count,
                                                  .length_of = &desc->output},
                              &source));
    VKPI_TRY(vkpi_bind(l, &desc->output, "output", VKPI_WRITES | VKPI_RECORDS | VKPI_IN_PLACE,
                       source.count.most, &output));
    VKPI_TRY(
        vkpi_bind(l, &desc->total, "total", VKPI_WRITES | VKPI_RECORDS | VKPI_OPTIONAL, 1, &total));
    VKPI_TRY(
        vkpi_choose_operator(l, desc->op, &desc->custom, &desc->accumulator, output.type, &op));
    VKPI_TRY(vkpi_check_operator_input(&op, &source));
    VKPI_TRY(vkpi_check_operator_output(&op, &output));
    if (total.type != 0) {
        VKPI_TRY(vkpi_require_same_type(&total, "total", output.type, "output"));
        VKPI_TRY(vkpi_check_operator_output(&op, &total));
    }
    VKPI_TRY(vkpi_bind_value(l, &desc->init, "init", VKPI_OPTIONAL, op.type, &init));
    VKPI_REQUIRE(init.type == 0 || op.type != 0, VKP_ERROR_ARGUMENT,
                 "a struct accumulator takes no init");

    uint32_t state_words = vkpi_state_words(&op);
    vkpi_batch batch = choose_batch(l, &source, output.type, state_words);
    vkpi_begin_stage(l, l->policy->workgroup_size);
    vkpi_emit_combining(l, &op, &source, NULL, batch);
    vkpi_emit_sink(l, &op, &output, batch.pack);
    vkpi_pass_span(l, "k_total", &total);
    if (init.type != 0)
        vkpi_pass_value(l, "k_init", &init);
    VKPI_LINE(l, "#define K_HAS_INIT $u0\n#define K_EXCLUSIVE $u1\n", NULL, init.type != 0,
              desc->exclusive);
    return vkpi_end_look_back(
        l, &(vkpi_look_back){source.count.most, batch.pack * batch.batch,
                             vkpi_affordable_steps(l, &source, l->policy->scan_rounds), state_words,
                             "#include \"stages/scan.glsl\"\n"});
}

VKPI_DEFINE_PRIMITIVE(scan, lower_scan)
