/* The command line, and the cases and sizes that it chooses. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "cases.h"

#define MAX_CASE_PATTERNS 64

typedef struct options {
    const char *patterns[MAX_CASE_PATTERNS];
    size_t pattern_count;
    uint32_t min_log2;
    uint32_t max_log2;
    size_set forced_sizes; /* empty for each case's own sizes */
    bool sweep;
    bool no_peers;
    bool single; /* one run in each sample */
    const char *device;
    const char *json_path;
} options;

/* Exits after --help or bad usage. */
options parse_options(int argc, char **argv);

bool options_want_case(const options *self, const char *name);
/* For a case with one size, which --size does not change. */
bool options_want_fixed_case(const options *self, const char *name, uint64_t size);

#endif
