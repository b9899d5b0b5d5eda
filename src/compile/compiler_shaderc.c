#include "compile/compiler_backend.h"

#include <shaderc/shaderc.h>

vkpi_backend *vkpi_backend_start(void) {
    return (vkpi_backend *)shaderc_compiler_initialize();
}

void vkpi_backend_stop(vkpi_backend *backend) {
    shaderc_compiler_release((shaderc_compiler_t)backend);
}

vkpi_backend_result *vkpi_backend_compile(vkpi_backend *backend, const vkpi_text *source,
                                          vkpi_compiler_output wanted) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options)
        return NULL;
    /* Not optimized: spirv-opt may reorder float arithmetic, which is marked only afterwards. */
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_suppress_warnings(options);
    shaderc_compilation_result_t output =
        (wanted == VKPI_SPIRV ? shaderc_compile_into_spv : shaderc_compile_into_preprocessed_text)(
            (shaderc_compiler_t)backend, source->items, source->count, shaderc_compute_shader,
            "generated code", "main", options);
    shaderc_compile_options_release(options);
    return (vkpi_backend_result *)output;
}

bool vkpi_backend_take(vkpi_backend_result *result, vkpi_text *out) {
    shaderc_compilation_result_t output = (shaderc_compilation_result_t)result;
    bool compiled =
        shaderc_result_get_compilation_status(output) == shaderc_compilation_status_success;
    if (compiled)
        vkpi_text_append(out, shaderc_result_get_bytes(output), shaderc_result_get_length(output));
    else
        vkpi_text_add(out, shaderc_result_get_error_message(output));
    shaderc_result_release(output);
    return compiled;
}
