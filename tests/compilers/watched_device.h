/* The first Vulkan device, which notes what the driver makes of each pipeline. */
#ifndef COMPILERS_WATCHED_DEVICE_H
#define COMPILERS_WATCHED_DEVICE_H

#include <vkprim/vkprim.h>

typedef struct compiler_report {
    uint32_t pipelines;
    uint32_t pinned_subgroup_size; /* 0 if no pipeline asked for one */
    uint64_t registers; /* the most of any pipeline, in the driver's unit; 0 if it does not say */
    uint64_t instructions;
    uint64_t spills;    /* all that the driver counts of private data in memory, in its units */
    double cpu_seconds; /* in the driver */
} compiler_report;

/* These exit with a message on failure. The device lasts as long as the process. */
void open_watched_device(void);
vkp_context *open_watched_context(void);
void require_ok(vkp_result result);

/* Of the pipelines since the last call. */
compiler_report take_report(void);

#endif
