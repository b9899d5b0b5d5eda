#include "compile/compiler.h"

#include <shaderc/shaderc.h>

/* glslang recurses once for each term of a long expression, with about 800 bytes of stack, and a
 * term has at least two characters. The pages that it does not reach cost nothing. */
enum {
    LEAST_STACK = 8 << 20,
    STACK_FOR_EACH_BYTE = 640
};

const bool vkpi_compiler_is_present = true;

void vkpi_compiler_release(vkpi_compiler *compiler) {
    if (compiler->handle)
        shaderc_compiler_release(compiler->handle);
}

typedef struct compilation {
    shaderc_compiler_t compiler;
    const vkpi_text *source;
    vkpi_compiler_output wanted;
    shaderc_compilation_result_t output;
} compilation;

static void compile(void *argument) {
    compilation *c = argument;
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options)
        return;
    /* Not optimized: spirv-opt may reorder float arithmetic, which is marked only afterwards. */
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_suppress_warnings(options);
    c->output = (c->wanted == VKPI_SPIRV ? shaderc_compile_into_spv
                                         : shaderc_compile_into_preprocessed_text)(
        c->compiler, c->source->items, c->source->count, shaderc_compute_shader, "generated code",
        "main", options);
    shaderc_compile_options_release(options);
}

static size_t longest_statement(const char *source) {
    size_t longest = 0;
    for (size_t length; *source; source += length + (source[length] ? 1 : 0)) {
        length = strcspn(source, ";");
        longest = length > longest ? length : longest;
    }
    return longest;
}

vkp_result vkpi_run_compiler(vkpi_compiler *compiler, const vkpi_text *source,
                             vkpi_compiler_output wanted, vkpi_text *out) {
    VKPI_REQUIRE(!compiler->is_forbidden, VKP_ERROR_NOT_CACHED,
                 "the shader is not in the cache, and never_compile is set");
    VKPI_TRY(vkpi_text_result(source));
    vkpi_lock(&compiler->mutex);
    if (!compiler->handle)
        compiler->handle = shaderc_compiler_initialize();
    compilation c = {compiler->handle, source, wanted, NULL};
    vkpi_unlock(&compiler->mutex);
    if (!c.compiler)
        return VKPI_OUT_OF_MEMORY;

    vkpi_thread thread = {.work = compile, .argument = &c};
    VKPI_TRY(vkpi_thread_start(&thread, LEAST_STACK + STACK_FOR_EACH_BYTE *
                                                          longest_statement(source->items)));
    vkpi_thread_join(&thread);
    if (!c.output)
        return VKPI_OUT_OF_MEMORY;
    bool compiled =
        shaderc_result_get_compilation_status(c.output) == shaderc_compilation_status_success;
    vkpi_text_clear(out);
    if (compiled)
        vkpi_text_append(out, shaderc_result_get_bytes(c.output),
                         shaderc_result_get_length(c.output));
    else
        vkpi_text_add(out, shaderc_result_get_error_message(c.output));
    shaderc_result_release(c.output);
    VKPI_TRY(vkpi_text_result(out));
    return compiled ? VKP_OK : VKPI_FAIL(VKP_ERROR_COMPILE, "%s", vkpi_text_chars(out));
}
