/* Builds the cases that need offsets, or keys or counts of some shape. */
#ifndef BENCH_GROUPED_CASES_H
#define BENCH_GROUPED_CASES_H

#include "cases.h"

/* The lengths of the segments, runs or counts add up to the size. */
build_function build_with_offsets, build_runs, build_expand;

/* For top-k. */
build_function build_with_positions, build_ascending, build_equal;

/* The size is that of the input. */
build_function build_uniform_search, build_skewed_search, build_scatter;

#endif
