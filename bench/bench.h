/* What all cases of one run share. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "gpu_clock.h"
#include "options.h"
#include "rivals.h"
#include "supervisor.h"

typedef struct bench {
    options chosen;
    platform where;
    dataset data;
    host_array results; /* kept between checks, since fresh pages are slow */
    device on;
    gpu_clock clock;
    peer_modules peers;
    progress *shared;
} bench;

/* Surround each case, and skip it if begin returns false. */
bool bench_begin_case(bench *self, const row *running);
void bench_end_case(bench *self);

typedef struct first_case first_case;

/* Call this before opening the device. If one of the cases that start without caches is still to
 * run, it turns the drivers' caches off and returns that case, the only one for this process. */
const first_case *claim_first_case(bench *self);
void run_first_case(bench *self, const first_case *from);

void run_device_cases(bench *self);
void run_host_cases(bench *self);

#endif
