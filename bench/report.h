/* Results, as a table on stdout and as one JSON object a line. Each row is flushed at once. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "contender.h"
#include "targets.h"

#include <stdio.h>

typedef struct figure {
    double value; /* 0 if not measured */
    unsigned megahertz;
    char error[512];
} figure;

/* Keeps the first failure. Returns whether there has been none. */
bool figure_note(figure *self, failure what);

/* The ratio is always the peer's figure over ours. A stated limit is a peer with target 1. */
typedef struct row {
    const char *name;
    uint32_t members;
    uint64_t elements; /* of the largest member */
    const char *unit;
    figure ours;
    const char *peer; /* optional */
    figure theirs;
    double target;
    double scratch_share;
    double scratch_limit;
} row;

void row_set_limit(row *self, double limit);

typedef struct report {
    FILE *json; /* optional */
    double start_microseconds;
    uint32_t met;
    uint32_t missed;
    uint32_t failed;
} report;

void report_begin(const report *self, const vkp_device_info *info);
void report_row(report *self, const row *result);
double report_elapsed_seconds(const report *self);

#endif
