#include "bench.h"
#include "host.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static failure run_all(bench *self) {
    const double start = now_microseconds();
    TRY(device_open(&self->on, self->chosen.device));
    TRY(gpu_clock_open(&self->clock, self->on.context));
    const vkp_device_info *info = vkp_context_device(self->on.context);
    self->where = platform_of(info);
    report_begin(&self->out, info, self->clock.max_megahertz);
    /* First, while the inputs and the shader cache that the warm start copies are still small. */
    run_host_cases(self);
    run_device_cases(self);
    printf("%" PRIu32 " met, %" PRIu32 " missed, %" PRIu32 " failed, in %.0f s\n", self->out.met,
           self->out.missed, self->out.failed, (now_microseconds() - start) / 1e6);
    return NULL;
}

int main(int argc, char **argv) {
    bench self = {.chosen = parse_options(argc, argv)};
    const char *json_path = self.chosen.json_path;
    self.out.json = json_path ? fopen(json_path, "w") : NULL;
    if (json_path && !self.out.json) {
        fprintf(stderr, "vkprim-bench: %s: %s\n", json_path, strerror(errno));
        return EXIT_FAILURE;
    }
    const failure stopped = run_all(&self);
    if (stopped)
        fprintf(stderr, "vkprim-bench: %s\n", stopped);
    bool failed = stopped || self.out.failed;
    if (self.out.json && (ferror(self.out.json) || fclose(self.out.json) != 0)) {
        fprintf(stderr, "vkprim-bench: %s could not be written\n", json_path);
        failed = true;
    }
    gpu_clock_close(&self.clock);
    device_close(&self.on);
    dataset_destroy(&self.data);
    free(self.results.bytes);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
