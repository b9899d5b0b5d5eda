/* Compiles the named cases, or all, for the first device, and fails if one spills that may not. */
#include "cases.h"
#include "watched_device.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In a context of its own, so that it shares no pipeline with an earlier case. */
static bool compile(const compiler_case *c) {
    vkp_context *context = open_watched_context();
    uint32_t own_lanes = vkp_context_device(context)->subgroup_size;
    vkp_merger *merger;
    require_ok(vkp_merger_create(context, NULL, &merger));
    require_ok(c->add_members(merger));
    require_ok(vkp_merger_build(merger));
    vkp_merger_destroy(merger);
    vkp_context_destroy(context);

    compiler_report report = take_report();
    const char *fault = report.pipelines == 0                 ? "  FAILED: no pipeline was seen"
                        : report.spills != 0 && !c->may_spill ? "  FAILED: it spills"
                                                              : "";
    uint32_t lanes = report.pinned_subgroup_size != 0 ? report.pinned_subgroup_size : own_lanes;
    printf("%-12s %9" PRIu32 " %5" PRIu32 " %12" PRIu64 " %9" PRIu64 " %6" PRIu64 " %11.2f%s\n",
           c->name, report.pipelines, lanes, report.instructions, report.registers, report.spills,
           report.cpu_seconds, fault);
    return fault[0] == '\0';
}

static const compiler_case *find_case(const char *name) {
    for (const compiler_case *c = COMPILER_CASES; c->name; c++) {
        if (strcmp(c->name, name) == 0)
            return c;
    }
    fprintf(stderr, "there is no case '%s'\n", name);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    open_watched_device();
    vkp_context *context = open_watched_context();
    const vkp_device_info *device = vkp_context_device(context);
    printf("%s: workgroups of %" PRIu32 "\n", device->name, device->workgroup_size);
    vkp_context_destroy(context);

    printf("case         pipelines lanes instructions registers spills CPU seconds\n");
    bool passed = true;
    for (const compiler_case *c = COMPILER_CASES; argc == 1 && c->name; c++)
        passed = compile(c) && passed;
    for (int i = 1; i < argc; i++)
        passed = compile(find_case(argv[i])) && passed;
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
