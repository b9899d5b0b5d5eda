/* Plans and compiles members for a device that need not exist. Not thread-safe. */
#ifndef UNITS_IMAGINED_DEVICE_H
#define UNITS_IMAGINED_DEVICE_H

#include "compile/assembly.h"
#include "merge/plan.h"
#include "ops/primitives.h"

typedef enum device_model {
    OLD_LAVAPIPE,
    NEW_LAVAPIPE,
    NVIDIA_GPU,
    DEVICE_MODELS
} device_model;

typedef struct imagined_device {
    vkpi_profile profile;
    vkpi_registry codes;
    vkpi_registry kinds;
    vkpi_toolchain toolchain;
    vkpi_draft draft;
    vkpi_node_list members;
    vkpi_plan plan;
} imagined_device;

/* It has every feature, and no float modes until the caller gives the profile some. */
imagined_device *imagine_device(device_model model);
void forget_device(imagined_device *device);

/* A view that overlaps no earlier one. */
vkp_view imagine_view(vkp_type type, uint64_t count);

/* Adds a member, and makes the plan anew. */
vkp_result plan_member(imagined_device *device, const vkpi_primitive *primitive, const void *desc);

#endif
