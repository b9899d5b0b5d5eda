#include "user/compilation.h"

#include "base/types.h"
#include "spirv/bounds.h"
#include "spirv/link.h"
#include "user/examination.h"
#include "user/parameters.h"
#include "user/repairs.h"
#include "user/shader.h"

/* A round repairs all errors of one sort, except those that depend on each other. */
enum {
    MAX_ROUNDS = 64
};

/* On success, output is the SPIR-V. */
static vkp_result compile_with_repairs(vkpi_compiler *compiler, vkpi_script *script,
                                       vkp_type element, vkpi_text *output) {
    vkpi_text source = {.host = output->host};
    vkp_result result = VKP_OK;
    bool repaired = true;
    for (uint32_t round = 0; repaired && round < MAX_ROUNDS; round++) {
        vkpi_text_clear(&source);
        repaired = false;
        result = vkpi_append_code_shader(&source, script, element, VKPI_TOKEN_A_LINE);
        if (result != VKP_OK)
            break;
        result = vkpi_run_compiler(compiler, &source, VKPI_SPIRV, output);
        repaired =
            result == VKP_ERROR_COMPILE && vkpi_repair(script, vkpi_text_chars(output)) == VKP_OK;
    }
    vkpi_text_free(&source);
    VKPI_REQUIRE(!repaired, VKP_ERROR_LIMIT,
                 "its GLSL nests more than %d conversions between types; write some out, as in "
                 "float(i)",
                 MAX_ROUNDS);
    return result;
}

static vkp_result compile_into(vkpi_compiler *compiler, vkpi_script *script, vkp_type element,
                               vkpi_module *module) {
    vkpi_text spirv = {.host = module->host};
    vkp_result result = compile_with_repairs(compiler, script, element, &spirv);
    if (result == VKP_OK)
        vkpi_link(module, (const uint32_t *)spirv.items, spirv.count / sizeof(uint32_t), NULL);
    vkpi_text_free(&spirv);
    VKPI_TRY(result);
    return module->failed ? VKPI_OUT_OF_MEMORY : VKP_OK;
}

/* A float accumulator widens the integers that it can hold, and then x / 2 keeps its fraction. For
 * a wider x the same map would drop it. To see whether it does, it is compiled with a float x too.
 */
static vkp_result check_divisions(vkpi_compiler *compiler, vkpi_script *script,
                                  const vkpi_module *module) {
    const vkpi_code_form *form = &script->code->form;
    uint32_t divisions = vkpi_count_integer_divisions(module, script->code);
    if (divisions == 0 || !(form->flags & VKPI_WIDENS_ELEMENTS) ||
        !vkp_type_is_float(form->accumulator) || !vkp_type_is_integer(vkpi_declared_element(form)))
        return VKP_OK;
    vkpi_module twin;
    vkpi_module_init(&twin, module->host);
    vkp_result result =
        compile_into(compiler, script, vkpi_type_like(form->element, form->accumulator), &twin);
    bool differs =
        result == VKP_OK && vkpi_count_integer_divisions(&twin, script->code) < divisions;
    vkpi_module_free(&twin);
    VKPI_REQUIRE(
        !differs, VKP_ERROR_COMPILE,
        "map, line 1: x is %s, which %s cannot hold, so it would be divided as an integer; "
        "write x / 2.0 to keep the fraction, or %s(x) / 2 to drop it",
        vkp_type_name(form->element), vkp_type_name(form->accumulator),
        vkpi_type_glsl(vkpi_promote_integer(form->element)));
    return result == VKP_ERROR_COMPILE ? VKP_OK : result;
}

static vkp_result compile_script(vkpi_compiler *compiler, vkpi_script *script, vkpi_module *module,
                                 vkpi_text *spirv) {
    const vkpi_code *code = script->code;
    VKPI_TRY(compile_into(compiler, script, vkpi_declared_element(&code->form), module));
    VKPI_TRY(vkpi_examine_code(module, code));
    VKPI_TRY(check_divisions(compiler, script, module));
    vkpi_check_indices(module, vkpi_position_type(script->profile), code->prefix);
    return vkpi_module_write(module, spirv);
}

vkp_result vkpi_compile_code(vkpi_compiler *compiler, const vkpi_profile *profile,
                             vkpi_code_use use, vkpi_text *spirv) {
    vkpi_script script;
    vkpi_module module;
    vkpi_module_init(&module, spirv->host);
    vkp_result result = vkpi_read_script(&script, compiler, spirv->host, profile, use);
    if (result == VKP_OK)
        result = compile_script(compiler, &script, &module, spirv);
    vkpi_script_free(&script);
    vkpi_module_free(&module);
    return result;
}

vkp_result vkpi_append_code_source(vkpi_compiler *compiler, const vkpi_profile *profile,
                                   vkpi_code_use use, vkpi_text *out) {
    vkpi_script script;
    vkpi_text discarded = {.host = out->host};
    vkp_type element = vkpi_declared_element(&use.code->form);
    vkp_result result = vkpi_read_script(&script, compiler, out->host, profile, use);
    if (result == VKP_OK) {
        result = compile_with_repairs(compiler, &script, element, &discarded);
        if (result != VKP_ERROR_HOST_MEMORY)
            result = vkpi_append_code_shader(out, &script, element, VKPI_AS_WRITTEN);
    } else if (result != VKP_ERROR_HOST_MEMORY) {
        result = vkpi_append_unread_code(out, use.code, profile);
    }
    vkpi_script_free(&script);
    vkpi_text_free(&discarded);
    return result;
}
