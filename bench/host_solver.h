/* The solver of OP_SOLVER on the host: vectors of floats, and dot products in double. */
#ifndef BENCH_HOST_SOLVER_H
#define BENCH_HOST_SOLVER_H

#include <stdint.h>

double squared_norm(const float *values, uint64_t count);

/* Takes SOLVER_STEPS steps from the guess, which has that residual. Returns the solution, which
 * the caller frees, and sets rr to the squared norm of the last residual. */
float *solve_on_host(const float *guess, const float *residual, uint64_t count, double *rr);

#endif
