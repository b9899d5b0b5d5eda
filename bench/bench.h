/* What all cases of one run share. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "gpu_clock.h"
#include "options.h"
#include "report.h"
#include "rivals.h"

typedef struct bench {
    options chosen;
    platform where;
    dataset data;
    host_array results; /* kept between checks, since fresh pages are slow */
    device on;
    gpu_clock clock;
    peer_modules peers;
    report out;
} bench;

void run_device_cases(bench *self);
void run_host_cases(bench *self);

#endif
