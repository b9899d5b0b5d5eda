#include "bench.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static failure run_all(bench *self) {
    TRY(device_open(&self->on, self->chosen.device));
    TRY(gpu_clock_open(&self->clock, self->on.context));
    const vkp_device_info *info = vkp_context_device(self->on.context);
    self->where = platform_of(info);
    if (self->shared->begun == 0)
        report_begin(&self->shared->out, info, self->clock.max_megahertz);
    /* First, while the inputs and the shader cache that the warm start copies are still small. */
    run_host_cases(self);
    run_device_cases(self);
    FILE *json = self->shared->out.json;
    return json && ferror(json) ? "the JSON file could not be written" : NULL;
}

static int run_child(progress *shared, void *chosen) {
    bench self = {.chosen = *(const options *)chosen, .shared = shared};
    const failure stopped = run_all(&self);
    if (stopped)
        fprintf(stderr, "vkprim-bench: %s\n", stopped);
    gpu_clock_close(&self.clock);
    device_close(&self.on);
    dataset_destroy(&self.data);
    free(self.results.bytes);
    return stopped ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    options chosen = parse_options(argc, argv);
    FILE *json = chosen.json_path ? fopen(chosen.json_path, "w") : NULL;
    if (chosen.json_path && !json) {
        fprintf(stderr, "vkprim-bench: %s: %s\n", chosen.json_path, strerror(errno));
        return EXIT_FAILURE;
    }
    const int status = supervise(json, run_child, &chosen);
    if (json)
        fclose(json);
    return status;
}
