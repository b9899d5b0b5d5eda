/* Any text, as a reduction's helpers, map and combine or as a kernel's body, compiles or is refused
 * with a message. Form feeds part the texts. */
#include "imagined_device.h"
#include "user/compilation.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static vkp_result plan_texts(imagined_device *device, char *rest) {
    const char *helpers = strsep(&rest, "\f");
    const char *second = strsep(&rest, "\f");
    if (!rest) {
        vkp_kernel_desc kernel = {.size = 9,
                                  .helpers = helpers,
                                  .body = second,
                                  .views = {{"v", imagine_view(VKP_F32, 9), VKP_READ_WRITE}},
                                  .values = {{"k", vkp_i32(2)}}};
        return plan_member(device, &vkpi_kernel_primitive, &kernel);
    }
    vkp_reduce_desc reduce = {.input = imagine_view(VKP_U8, 9),
                              .fusion = {.map = second, .helpers = helpers},
                              .custom = {.combine = rest, .identity = "0"},
                              .output = imagine_view(VKP_F64, 1)};
    return plan_member(device, &vkpi_reduce_primitive, &reduce);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static imagined_device *keeper; /* of the compiler, which is slow to start */
    keeper = keeper ? keeper : imagine_device(OLD_LAVAPIPE);
    imagined_device *device = imagine_device(OLD_LAVAPIPE);
    char *texts = strndup((const char *)data, size);
    vkpi_text spirv = {0};
    vkpi_set_error("%s", "");
    vkp_result result = plan_texts(device, texts);
    if (result == VKP_OK)
        result = vkpi_compile_code(&keeper->toolchain.compiler, &device->profile,
                                   (vkpi_code_use){device->members.items[0]->code,
                                                   device->members.items[0]->code->walks.walked},
                                   &spirv);
    if (result == VKP_OK ? spirv.count == 0 : *vkp_last_error() == '\0')
        abort();
    vkpi_text_free(&spirv);
    free(texts);
    forget_device(device);
    return 0;
}
