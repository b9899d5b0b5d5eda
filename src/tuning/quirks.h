/* Faults of drivers that vkprim works around. Each names the one place that does. */
#ifndef VKPI_TUNING_QUIRKS_H
#define VKPI_TUNING_QUIRKS_H

#include <stdint.h>
#include <vulkan/vulkan_core.h>

typedef struct vkpi_driver {
    VkPhysicalDeviceType device_type;
    VkDriverId id;
    uint32_t version; /* VKPI_VERSION of the first two numbers in its driverInfo */
    uint32_t vendor_id;
} vkpi_driver;

#define VKPI_VERSION(major, minor) ((major)*1000U + (minor))

typedef enum vkpi_quirk {
    /* An invocation's loops silently end after 65,535 steps in all. tuning/policy.c keeps the
     * primitives under that, and shaders/program/program.glsl notices if users' loops are not. */
    VKPI_CAPS_LOOPS = 1 << 0,
    /* A value that is computed in a loop and used after it is computed anew for the lanes that left
     * the loop before the others: from stale inputs on lavapipe, and on SwiftShader from loads that
     * give them 0. With a second way out at the loop's top, the value passes through a phi, which
     * both drivers do mask. See compile/assembly.c. */
    VKPI_LOSES_LOOP_RESULTS = 1 << 1,
    /* Machine code is made at a pipeline's first dispatch. See merge/run.c. */
    VKPI_COMPILES_WHEN_DISPATCHED = 1 << 2,
    /* The results of different 64-bit divisions are taken for the same. See compile/routines.c. */
    VKPI_CONFUSES_DIVISIONS = 1 << 3,
    /* bitCount of a widened byte counts copies of its sign. See compile/routines.c. */
    VKPI_MISCOUNTS_BITS = 1 << 4,
    /* Hundreds of shuffles in a row take tens of seconds to compile. See lower/operator.c. */
    VKPI_CHOKES_ON_SHUFFLES = 1 << 5,
    /* A workgroup may not see another's stores in the order of their fences, as on Metal, whose
     * atomics are relaxed. Then none reads what another wrote in the same dispatch. See
     * lower/phases.c. */
    VKPI_MAY_REORDER_WORKGROUPS = 1 << 6,
    /* A uint's low 31 bits are rounded to a float before its top bit is added, which rounds again.
     * See compile/routines.c. */
    VKPI_ROUNDS_UNSIGNED_TWICE = 1 << 7,
    /* Each if with an else that follows another in a loop doubles the time and the memory that
     * compiling takes. See compile/assembly.c. */
    VKPI_CHOKES_ON_FORKS = 1 << 8
} vkpi_quirk;

typedef uint32_t vkpi_quirks;

vkpi_quirks vkpi_quirks_of(const vkpi_driver *driver);

#endif
