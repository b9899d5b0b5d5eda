#include "compile/program.h"

#include "base/numbers.h"
#include "glsl/files.h"
#include "glsl/template.h"
#include "user/compilation.h"

vkpi_hash vkpi_program_hash(const vkpi_profile *profile, const vkpi_program *program) {
    /* The policy and the limits are already in the kinds, as far as they change the shader. */
    const uint32_t device[] = {profile->features,
                               profile->quirks,
                               profile->subgroup_size,
                               profile->uses_subgroups,
                               profile->max_pinned_workgroup_size,
                               vkpi_shuffles_up(profile, false),
                               vkpi_shuffles_up(profile, true),
                               profile->float_modes.keeps_subnormals,
                               profile->float_modes.keeps_specials,
                               profile->float_modes.rounds_to_even,
                               profile->push_size,
                               program->chains};
    vkpi_hash hash = vkpi_hash_of(vkpi_generator_digest, strlen(vkpi_generator_digest));
    hash = vkpi_hash_more(hash, device, sizeof device);
    for (uint32_t i = 0; i < program->kind_count; i++)
        hash = vkpi_hash_more(hash, &program->kinds[i]->hash, sizeof(vkpi_hash));
    return hash;
}

vkp_result vkpi_append_program(vkpi_text *out, const vkpi_profile *profile,
                               const vkpi_program *program) {
    vkpi_inputs inputs = {.host = out->host};
    vkpi_workgroup workgroup = program->kinds[0]->head.needs.workgroup;
    for (uint32_t i = 0; i < program->kind_count; i++) {
        const vkpi_workgroup *needed = &program->kinds[i]->head.needs.workgroup;
        workgroup.shared_words = vkpi_max32(workgroup.shared_words, needed->shared_words);
        workgroup.collective_words =
            vkpi_max32(workgroup.collective_words, needed->collective_words);
        workgroup.shuffles_by_gap |= needed->shuffles_by_gap;
        size_t item = vkpi_begin_item(&inputs, "kinds");
        vkpi_set_kind(&inputs, program->kinds[i]);
        vkpi_end_item(&inputs, item);
    }
    vkpi_set_prelude(&inputs, profile, &workgroup);
    vkpi_set_number(&inputs, "chains", program->chains);
    vkpi_set_number(&inputs, "caps_loops", vkpi_has_quirk(profile, VKPI_CAPS_LOOPS));
    vkp_result result =
        vkpi_expand_template(out, "program/program.glsl", &inputs, VKPI_NAMED_OVERLOADS);
    vkpi_free(inputs.host, inputs.items);
    return result;
}

vkpi_code_use vkpi_code_of_step(const vkpi_kind *kind, uint32_t step) {
    if (step == 0)
        return (vkpi_code_use){kind->head.code, 0};
    const vkpi_code *code = kind->head.step_codes[step - 1];
    return (vkpi_code_use){code, code ? code->walks.walked : 0};
}

/* Whether the use comes before that step of that kind too. */
static bool is_repeated(const vkpi_program *program, vkpi_code_use use, uint32_t kind,
                        uint32_t step) {
    for (uint32_t k = 0; k <= kind; k++) {
        for (uint32_t s = 0; s < (k < kind ? program->kinds[k]->head.step_count + 1 : step); s++) {
            vkpi_code_use other = vkpi_code_of_step(program->kinds[k], s);
            if (other.code == use.code && other.in_variables == use.in_variables)
                return true;
        }
    }
    return false;
}

vkp_result vkpi_append_program_source(vkpi_text *out, vkpi_compiler *compiler,
                                      const vkpi_profile *profile, const vkpi_program *program) {
    VKPI_TRY(vkpi_append_program(out, profile, program));
    for (uint32_t kind = 0; kind < program->kind_count; kind++) {
        for (uint32_t step = 0; step <= program->kinds[kind]->head.step_count; step++) {
            vkpi_code_use use = vkpi_code_of_step(program->kinds[kind], step);
            if (use.code && !is_repeated(program, use, kind, step))
                VKPI_TRY(vkpi_append_code_source(compiler, profile, use, out));
        }
    }
    return VKP_OK;
}
