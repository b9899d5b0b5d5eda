/* The state of one task's check, for the files that hold the checks. */
#ifndef BENCH_CHECKER_H
#define BENCH_CHECKER_H

#include "host.h"
#include "workload.h"

#include <math.h>
#include <stdatomic.h>

#define NO_MISMATCH UINT64_MAX
/* The bound on float sums is for reductions; a scan chains its tiles one after another. */
#define SCAN_TOLERANCE_FACTOR 10

/* Integers and floats share one fold: it uses the field that suits the type. */
typedef struct number {
    uint64_t integer;
    double real;
    uint64_t position;
} number;

typedef struct checker {
    const task *what;
    const unsigned char *input;
    const float *second_input;
    const uint32_t *indices;
    const uint32_t *keys;
    const unsigned char *outputs;
    double tolerance;
    bool is_float;
    double scale; /* of running sums, or of standard scores */
    double mean;
    const float *solution;     /* the host's */
    number before[MAX_CHUNKS]; /* the fold of all earlier chunks */
    bool used[MAX_CHUNKS];
    _Atomic uint64_t bins[HISTOGRAM_BINS];
    _Atomic uint64_t key_balance;
    _Atomic uint64_t mismatch; /* the position of any one wrong output */
} checker;

static inline void expect(checker *self, bool right, uint64_t position) {
    if (!right && self->mismatch == NO_MISMATCH)
        self->mismatch = position;
}

/* No input is negative, so a sum is also the sum of magnitudes. */
static inline bool is_near(double got, double expected, double tolerance) {
    return fabs(got - expected) <= tolerance * expected;
}

/* For the tasks whose operation is_grouped. */
void check_grouped(checker *self);

#endif
