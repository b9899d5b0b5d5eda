#include "compile/compiler.h"

const bool vkpi_compiler_is_present = false;

void vkpi_compiler_release(vkpi_compiler *compiler) {
    (void)compiler;
}

vkp_result vkpi_run_compiler(vkpi_compiler *compiler, const vkpi_text *source,
                             vkpi_compiler_output wanted, vkpi_text *out) {
    (void)compiler, (void)source, (void)wanted, (void)out;
    return VKPI_FAIL(VKP_ERROR_NOT_CACHED,
                     "the shader is not in the cache, and vkprim was built without shaderc");
}
