#include "bench.h"

#define GPU_PATIENCE_SECONDS 30
#define CPU_PATIENCE_SECONDS 600

bool bench_begin_case(bench *self, const row *running) {
    return progress_begin(self->shared, running,
                          self->where == PLATFORM_GPU ? GPU_PATIENCE_SECONDS
                                                      : CPU_PATIENCE_SECONDS);
}

void bench_end_case(bench *self) {
    const device *on = &self->on;
    const contender *cub = &self->peers.cub.loaded;
    const bool peer_is_lost = cub->is_lost && cub->is_lost(cub->state);
    progress_end(self->shared,
                 !peer_is_lost && !device_begin(on) && !device_end(on) && !device_submit(on));
}
