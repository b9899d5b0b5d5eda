/* glslang without shaderc around it, for systems that have no build of shaderc. */
#include "compile/compiler_backend.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdlib.h>

struct vkpi_backend_result {
    glslang_shader_t *shader;
    glslang_program_t *program; /* null unless the shader was parsed */
    bool compiled;
};

/* glslang's state is global and counts its users, so any address will do. */
vkpi_backend *vkpi_backend_start(void) {
    static char started;
    return glslang_initialize_process() ? (vkpi_backend *)&started : NULL;
}

void vkpi_backend_stop(vkpi_backend *backend) {
    (void)backend;
    glslang_finalize_process();
}

static bool make_spirv(vkpi_backend_result *result, const glslang_input_t *input) {
    if (!glslang_shader_parse(result->shader, input))
        return false;
    result->program = glslang_program_create();
    glslang_program_add_shader(result->program, result->shader);
    if (!glslang_program_link(result->program, (int)input->messages))
        return false;
    /* Not optimized: spirv-opt may reorder float arithmetic, which is marked only afterwards. */
    glslang_program_SPIRV_generate_with_options(
        result->program, input->stage, &(glslang_spv_options_t){.disable_optimizer = true});
    return true;
}

vkpi_backend_result *vkpi_backend_compile(vkpi_backend *backend, const vkpi_text *source,
                                          vkpi_compiler_output wanted) {
    (void)backend;
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_COMPUTE,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_2,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_5,
        .code = source->items,
        .default_version = 100, /* also taken for the value of the macro VULKAN */
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT |
                    GLSLANG_MSG_CASCADING_ERRORS_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
        .resource = glslang_default_resource()};
    vkpi_backend_result *result = calloc(1, sizeof *result);
    if (!result)
        return NULL;
    result->shader = glslang_shader_create(&input);
    result->compiled = glslang_shader_preprocess(result->shader, &input) &&
                       (wanted == VKPI_PREPROCESSED_TEXT || make_spirv(result, &input));
    return result;
}

/* glslang writes "ERROR: <label>:<line>: <message>", and no place where it has none. */
static void append_errors(vkpi_text *out, const char *log) {
    static const char marker[] = "ERROR: ";
    while ((log = strstr(log, marker)) != NULL) {
        log += strlen(marker);
        const char *end = log + strcspn(log, "\n");
        const char *colon = log + strcspn(log, ":\n");
        size_t digits = *colon == ':' ? strspn(colon + 1, "0123456789") : 0;
        if (digits > 0 && colon[1 + digits] == ':') {
            const char *message = colon + digits + 2;
            vkpi_text_print(out, "%.*s error:%.*s\n", (int)(message - log), log,
                            (int)(end - message), message);
        } else if (!vkpi_string_contains(vkpi_string_between(log, end), " compilation errors.")) {
            vkpi_text_print(out, "generated code: error: %.*s\n", (int)(end - log), log);
        }
        log = end;
    }
}

bool vkpi_backend_take(vkpi_backend_result *result, vkpi_text *out) {
    glslang_program_t *program = result->program;
    bool compiled = result->compiled;
    if (!compiled)
        append_errors(out, program ? glslang_program_get_info_log(program)
                                   : glslang_shader_get_info_log(result->shader));
    else if (program)
        vkpi_text_append(out, (const char *)glslang_program_SPIRV_get_ptr(program),
                         glslang_program_SPIRV_get_size(program) * sizeof(uint32_t));
    else
        vkpi_text_add(out, glslang_shader_get_preprocessed_code(result->shader));
    glslang_program_delete(program);
    glslang_shader_delete(result->shader);
    free(result);
    return compiled;
}
