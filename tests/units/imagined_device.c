#include "imagined_device.h"

#include "support/harness.h"

#include <stdlib.h>

static const struct {
    vkpi_driver driver;
    uint32_t subgroup_size;
    uint32_t push_size;
} MODELS[DEVICE_MODELS] = {
    {{VK_PHYSICAL_DEVICE_TYPE_CPU, VK_DRIVER_ID_MESA_LLVMPIPE, VKPI_VERSION(22, 3),
      VK_VENDOR_ID_MESA},
     8,
     128},
    {{VK_PHYSICAL_DEVICE_TYPE_CPU, VK_DRIVER_ID_MESA_LLVMPIPE, VKPI_VERSION(26, 2),
      VK_VENDOR_ID_MESA},
     8,
     256},
    {{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_DRIVER_ID_NVIDIA_PROPRIETARY, VKPI_VERSION(580, 0),
      0x10DE},
     32,
     256},
};

imagined_device *imagine_device(device_model model) {
    imagined_device *device = test_allocate(1, sizeof *device);
    device->profile = (vkpi_profile){.features = VKPI_BIT(VKPI_FEATURE_COUNT) - 1,
                                     .subgroup_size = MODELS[model].subgroup_size,
                                     .subgroup_operations = UINT32_MAX,
                                     .max_workgroup_size = 1024,
                                     .max_shared_words = 8192,
                                     .max_groups_x = 65535,
                                     .push_size = MODELS[model].push_size};
    vkpi_profile_tune(&device->profile, &MODELS[model].driver, 0);
    vkpi_registry_init(&device->codes, NULL);
    vkpi_registry_init(&device->kinds, NULL);
    vkpi_registry_init(&device->toolchain.parts, NULL);
    vkpi_mutex_init(&device->toolchain.compiler.mutex);
    device->toolchain.profile = device->draft.profile = device->plan.profile = &device->profile;
    device->draft.codes = &device->codes;
    device->plan.members = &device->members;
    vkpi_lowering_init(&device->plan.lowering, &device->profile, &device->kinds);
    return device;
}

void forget_device(imagined_device *device) {
    vkpi_plan_destroy(&device->plan);
    vkpi_truncate_nodes(&device->members, 0);
    vkpi_free(NULL, (void *)device->members.items);
    vkpi_free(NULL, device->members.temporaries.items);
    vkpi_text_free(&device->draft.code.strings);
    vkpi_compiler_release(&device->toolchain.compiler);
    vkpi_mutex_destroy(&device->toolchain.compiler.mutex);
    vkpi_registry_destroy(&device->toolchain.parts);
    vkpi_registry_destroy(&device->kinds);
    vkpi_registry_destroy(&device->codes);
    free(device);
}

vkp_view imagine_view(vkp_type type, uint64_t count) {
    static uint64_t address = 4096;
    vkp_view view = vkp_view_at(address, type, count);
    address += vkpi_align(view.size, 256);
    return view;
}

vkp_result plan_member(imagined_device *device, const vkpi_primitive *primitive, const void *desc) {
    vkpi_node *node = NULL;
    vkpi_node *replaced = NULL;
    VKPI_TRY(vkpi_make_node(&device->draft, primitive, desc, NULL, &node));
    VKPI_TRY(vkpi_put_node(&device->members, (uint32_t)device->members.count, node, &replaced));
    return vkpi_plan_make(&device->plan);
}
