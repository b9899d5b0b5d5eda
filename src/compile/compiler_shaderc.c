#include "compile/compiler.h"

#include "compile/spirv.h"

#include <shaderc/shaderc.h>

const bool vkpi_compiler_is_present = true;

vkp_result vkpi_compiler_create(vkpi_compiler **compiler) {
    *compiler = (vkpi_compiler *)shaderc_compiler_initialize();
    return *compiler ? VKP_OK : VKPI_OUT_OF_MEMORY;
}

void vkpi_compiler_destroy(vkpi_compiler *compiler) {
    shaderc_compiler_release((shaderc_compiler_t)compiler);
}

static vkp_result mend(const uint32_t *words, size_t count, vkpi_text *spirv) {
    vkpi_text divided = {.host = spirv->host};
    vkp_result result = vkpi_rewrite_divisions(words, count, &divided);
    if (result == VKP_OK)
        result =
            vkpi_forbid_contractions((const uint32_t *)divided.items, divided.count / 4, spirv);
    vkpi_text_free(&divided);
    return result;
}

vkp_result vkpi_compile(vkpi_compiler *compiler, const vkpi_text *source, vkpi_text *spirv) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options)
        return VKPI_OUT_OF_MEMORY;
    /* Not optimized: spirv-opt may reorder float arithmetic, which is marked only afterwards. */
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_suppress_warnings(options);
    shaderc_compilation_result_t output =
        shaderc_compile_into_spv((shaderc_compiler_t)compiler, source->items, source->count,
                                 shaderc_compute_shader, "prelude", "main", options);
    shaderc_compile_options_release(options);
    if (!output)
        return VKPI_OUT_OF_MEMORY;
    vkp_result result;
    if (shaderc_result_get_compilation_status(output) == shaderc_compilation_status_success) {
        result = mend((const uint32_t *)shaderc_result_get_bytes(output),
                      shaderc_result_get_length(output) / 4, spirv);
    } else {
        result = VKPI_FAIL(VKP_ERROR_COMPILE, "%s", shaderc_result_get_error_message(output));
    }
    shaderc_result_release(output);
    return result;
}
