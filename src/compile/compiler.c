#include "compile/compiler_backend.h"

/* glslang recurses once for each term of a long expression, with about 800 bytes of stack, and a
 * term has at least two characters. The pages that it does not reach cost nothing. */
enum {
    LEAST_STACK = 8 << 20,
    STACK_FOR_EACH_BYTE = 640
};

const bool vkpi_compiler_is_present = true;

void vkpi_compiler_release(vkpi_compiler *compiler) {
    if (compiler->handle)
        vkpi_backend_stop(compiler->handle);
}

typedef struct compilation {
    vkpi_backend *backend;
    const vkpi_text *source;
    vkpi_compiler_output wanted;
    vkpi_backend_result *result;
} compilation;

static void compile(void *argument) {
    compilation *c = argument;
    c->result = vkpi_backend_compile(c->backend, c->source, c->wanted);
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
        compiler->handle = vkpi_backend_start();
    compilation c = {compiler->handle, source, wanted, NULL};
    vkpi_unlock(&compiler->mutex);
    if (!c.backend)
        return VKPI_OUT_OF_MEMORY;

    vkpi_thread thread = {.work = compile, .argument = &c};
    size_t longest = longest_statement(source->items);
    VKPI_REQUIRE(longest < SIZE_MAX / 2 / STACK_FOR_EACH_BYTE &&
                     vkpi_start_thread(&thread, LEAST_STACK + STACK_FOR_EACH_BYTE * longest),
                 VKP_ERROR_HOST_MEMORY, "a thread for compiling could not be started");
    vkpi_join_thread(&thread);
    if (!c.result)
        return VKPI_OUT_OF_MEMORY;
    vkpi_text_clear(out);
    bool compiled = vkpi_backend_take(c.result, out);
    VKPI_TRY(vkpi_text_result(out));
    return compiled ? VKP_OK : VKPI_FAIL(VKP_ERROR_COMPILE, "%s", vkpi_text_chars(out));
}
