#include "compile/assembly.h"

#include "compile/routines.h"
#include "spirv/capabilities.h"
#include "spirv/flattening.h"
#include "spirv/float_modes.h"
#include "spirv/link.h"
#include "spirv/loops.h"
#include "user/compilation.h"

#include <stdio.h>

enum {
    /* A larger module could pass SPIR-V's limit of 2^22 ids once it is flat. */
    MAX_FLAT_INSTRUCTIONS = 1 << 20,
    /* NVIDIA's driver 580 fails to compile a main that has an array of twice this size. */
    MAX_FLAT_ARRAY_BYTES = 4096
};

typedef struct part {
    vkpi_hash hash;
    size_t count;
    uint32_t words[];
} part;

typedef struct id_range {
    uint32_t begin, end;
} id_range;

typedef struct assembler {
    vkpi_toolchain *toolchain;
    vkpi_module module;
    vkpi_text source;
    vkpi_text spirv;
    VKPI_ARRAY(id_range) exact; /* the functions of code that must keep subnormals */
} assembler;

static vkp_result compile_source(assembler *a) {
    return vkpi_run_compiler(&a->toolchain->compiler, &a->source, VKPI_SPIRV, &a->spirv);
}

/* Keeps what was just compiled. */
static vkp_result keep_part(assembler *a, vkpi_hash hash, const part **kept) {
    vkpi_registry *parts = &a->toolchain->parts;
    VKPI_TRY(vkpi_check_capabilities((const uint32_t *)a->spirv.items,
                                     a->spirv.count / sizeof(uint32_t), a->toolchain->profile));
    part *made = vkpi_allocate(parts->host, sizeof *made + a->spirv.count);
    if (!made)
        return VKPI_OUT_OF_MEMORY;
    *made = (part){hash, a->spirv.count / sizeof(uint32_t)};
    memcpy(made->words, a->spirv.items, a->spirv.count);
    *kept = vkpi_registry_adopt(parts, &made->hash);
    return *kept ? VKP_OK : VKPI_OUT_OF_MEMORY;
}

static vkp_result link_code(assembler *a, vkpi_code_use use, uint32_t kind, uint32_t step) {
    const vkpi_code *code = use.code;
    vkpi_hash hash = vkpi_hash_more(code->hash, &use.in_variables, sizeof use.in_variables);
    const part *found = vkpi_registry_find(&a->toolchain->parts, hash);
    if (!found) {
        vkpi_text_clear(&a->spirv);
        VKPI_TRY(vkpi_compile_code(&a->toolchain->compiler, a->toolchain->profile, use, &a->spirv));
        VKPI_TRY(keep_part(a, hash, &found));
    }
    /* This is how glsl/template.c numbers the k_ names. */
    char scope[32];
    (void)snprintf(scope, sizeof scope, step == 0 ? "k%u_" : "k%u_s%u_", kind, step - 1);
    uint32_t begin = (uint32_t)a->module.ids.count;
    vkpi_link(&a->module, found->words, found->count, &(vkpi_alias){code->prefix, scope});
    if (!(code->form.flags & VKPI_KEEPS_SUBNORMALS))
        return VKP_OK;
    return VKPI_PUSH(a->module.host, a->exact, ((id_range){begin, (uint32_t)a->module.ids.count}));
}

static vkp_result link_routine(assembler *a, const vkpi_routine *routine, uint32_t *function) {
    *function = vkpi_find_function(&a->module, routine->name);
    if (*function != 0)
        return VKP_OK;
    vkpi_hash hash = vkpi_hash_of(routine->name, strlen(routine->name));
    const part *found = vkpi_registry_find(&a->toolchain->parts, hash);
    if (!found) {
        vkpi_text_clear(&a->source);
        VKPI_TRY(vkpi_append_routine(&a->source, a->toolchain->profile, routine));
        VKPI_TRY(compile_source(a));
        VKPI_TRY(keep_part(a, hash, &found));
    }
    vkpi_link(&a->module, found->words, found->count, NULL);
    *function = vkpi_find_function(&a->module, routine->name);
    return VKP_OK;
}

static vkp_result find_routine(void *user, const vkpi_operation *operation, uint32_t *function) {
    assembler *a = user;
    bool is_exact = false;
    for (size_t i = 0; i < a->exact.count; i++)
        is_exact = is_exact || (a->exact.items[i].begin <= operation->within &&
                                operation->within < a->exact.items[i].end);
    vkpi_routine routine = vkpi_choose_routine(a->toolchain->profile, operation, is_exact);
    return routine.file ? link_routine(a, &routine, function) : VKP_OK;
}

static vkp_result mend(assembler *a) {
    const vkpi_profile *profile = a->toolchain->profile;
    vkpi_code_size size;
    VKPI_TRY(vkpi_insert_calls(&a->module, find_routine, a));
    if (vkpi_has_quirk(profile, VKPI_CHOKES_ON_FORKS))
        VKPI_TRY(vkpi_keep_forking_loops_rolled(&a->module));
    VKPI_TRY(vkpi_measure_code(&a->module, &size));
    vkpi_unroll_loops(&a->module);
    if (vkpi_has_quirk(profile, VKPI_LOSES_LOOP_RESULTS)) {
        vkpi_routine routine = vkpi_never_routine();
        uint32_t never;
        VKPI_TRY(link_routine(a, &routine, &never));
        vkpi_add_loop_exits(&a->module, never);
    }
    if (size.instructions <= MAX_FLAT_INSTRUCTIONS && size.array_bytes <= MAX_FLAT_ARRAY_BYTES) {
        vkpi_inline_calls(&a->module);
        vkpi_forward_values(&a->module);
    }
    vkpi_forbid_contractions(&a->module);
    vkpi_set_float_modes(&a->module, &profile->float_modes);
    return VKP_OK;
}

static vkp_result assemble(assembler *a, const vkpi_program *program, const vkpi_code **culprit) {
    VKPI_TRY(vkpi_append_program(&a->source, a->toolchain->profile, program));
    VKPI_TRY(compile_source(a));
    vkpi_link(&a->module, (const uint32_t *)a->spirv.items, a->spirv.count / sizeof(uint32_t),
              NULL);
    for (uint32_t kind = 0; kind < program->kind_count; kind++) {
        for (uint32_t step = 0; step <= program->kinds[kind]->head.step_count; step++) {
            vkpi_code_use use = vkpi_code_of_step(program->kinds[kind], step);
            *culprit = use.code;
            if (use.code)
                VKPI_TRY(link_code(a, use, kind, step));
        }
    }
    *culprit = NULL;
    return mend(a);
}

vkp_result vkpi_assemble(vkpi_toolchain *toolchain, const vkpi_program *program, vkpi_text *spirv,
                         const vkpi_code **culprit) {
    assembler a = {.toolchain = toolchain, .source.host = spirv->host, .spirv.host = spirv->host};
    vkpi_module_init(&a.module, spirv->host);
    vkp_result result = assemble(&a, program, culprit);
    if (result == VKP_OK)
        result = vkpi_module_write(&a.module, spirv);
    vkpi_module_free(&a.module);
    vkpi_text_free(&a.source);
    vkpi_text_free(&a.spirv);
    vkpi_free(spirv->host, a.exact.items);
    return result;
}
