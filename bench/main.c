#include "bench.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static failure run_cases(bench *self, const first_case *alone) {
    TRY(device_open(&self->on, self->chosen.device));
    const vkp_device_info *info = vkp_context_device(self->on.context);
    self->where = platform_of(info);
    if (self->shared->begun == 0)
        report_begin(&self->shared->out, info);
    if (alone) {
        run_first_case(self, alone);
    } else {
        TRY(gpu_clock_open(&self->clock, self->on.context));
        /* Early, while the inputs and the shader cache that the warm start copies are small. */
        run_host_cases(self);
        run_device_cases(self);
    }
    FILE *json = self->shared->out.json;
    return json && ferror(json) ? "the JSON file could not be written" : NULL;
}

static int run_child(progress *shared, void *chosen) {
    bench self = {.chosen = *(const options *)chosen, .shared = shared};
    const first_case *alone = claim_first_case(&self);
    const failure stopped = run_cases(&self, alone);
    if (stopped)
        fprintf(stderr, "vkprim-bench: %s\n", stopped);
    gpu_clock_close(&self.clock);
    device_close(&self.on);
    dataset_destroy(&self.data);
    free(self.results.bytes);
    if (stopped)
        return EXIT_FAILURE;
    return alone ? EXIT_TO_GO_ON : EXIT_SUCCESS;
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
