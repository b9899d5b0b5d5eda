/* Checks results on the host, in linear time and on all cores. */
#ifndef BENCH_CHECK_H
#define BENCH_CHECK_H

#include "contender.h"

/* Relative errors allowed in float sums. Peers promise no bound, so theirs only finds mistakes. */
#define OUR_TOLERANCE 1e-5
#define PEER_TOLERANCE 1e-3

/* Fetches the job's outputs into buffer and checks them. A mismatch starts with "WRONG". */
failure check_job(const contender *who, void *job, const workload *work, double tolerance,
                  host_array *buffer);

#endif
