#include "compile/compiler.h"

const bool vkpi_compiler_is_present = false;

static vkp_result refuse(void) {
    return VKPI_FAIL(VKP_ERROR_NOT_CACHED,
                     "the shader is not in the cache, and vkprim was built without shaderc");
}

vkp_result vkpi_compiler_create(vkpi_compiler **compiler) {
    *compiler = NULL;
    return refuse();
}

void vkpi_compiler_destroy(vkpi_compiler *compiler) {
    (void)compiler;
}

vkp_result vkpi_compile(vkpi_compiler *compiler, const vkpi_text *source, vkpi_text *spirv) {
    (void)compiler;
    (void)source;

    (void)spirv;
    return refuse();
}
