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
                               profile->float_modes.keeps_subnormals,
                               profile->float_modes.keeps_specials,
                               profile->float_modes.rounds_to_even,
                               profile->push_size};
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
        size_t item = vkpi_begin_item(&inputs, "kinds");
        vkpi_set_kind(&inputs, program->kinds[i]);
        vkpi_end_item(&inputs, item);
    }
    vkpi_set_prelude(&inputs, profile, &workgroup);
    vkpi_set_number(&inputs, "caps_loops", vkpi_has_quirk(profile, VKPI_CAPS_LOOPS));
    vkp_result result =
        vkpi_expand_template(out, "program/program.glsl", &inputs, VKPI_NAMED_OVERLOADS);
    vkpi_free(inputs.host, inputs.items);
    return result;
}

bool vkpi_brings_code(const vkpi_program *program, uint32_t kind) {
    const vkpi_code *code = program->kinds[kind]->head.code;
    uint32_t first = 0;
    while (program->kinds[first]->head.code != code)
        first++;
    return code && first == kind;
}

vkp_result vkpi_append_program_source(vkpi_text *out, vkpi_compiler *compiler,
                                      const vkpi_profile *profile, const vkpi_program *program) {
    VKPI_TRY(vkpi_append_program(out, profile, program));
    for (uint32_t i = 0; i < program->kind_count; i++) {
        if (vkpi_brings_code(program, i))
            VKPI_TRY(vkpi_append_code_source(compiler, profile, program->kinds[i]->head.code, out));
    }
    return VKP_OK;
}
