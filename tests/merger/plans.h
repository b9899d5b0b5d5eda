/* Questions about how a merger arranges its members. None of them compiles a shader. */
#ifndef MERGER_PLANS_H
#define MERGER_PLANS_H

#include "support/program.h"

enum {
    FEW = 50,       /* elements that fit one workgroup on every device */
    MANY = 70001,   /* elements that take several */
    VAST = 1 << 22, /* elements whose reads are worth sharing */
};

/* The arguments `list, count`, for these members. */
#define MEMBERS(...) (const member[]){__VA_ARGS__}, LENGTH(((const member[]){__VA_ARGS__}))

/* A view that overlaps no other and has no memory, for mergers that never run. */
vkp_view unbacked(vkp_type type, uint64_t count);

/* A temporary that the reference can use too. */
vkp_view temporary_of(vkp_merger *merger, vkp_type type, uint64_t count);

/* Unlike refill, it keeps the merger's temporaries. */
void add_all(vkp_merger *merger, const member *list, size_t count);

/* add_all and check_merger. */
void add_and_check(vkp_merger *merger, const member *list, size_t count);

const char *explanation(vkp_merger *merger);

#define assert_explains(merger, words) assert_contains(explanation(merger), words)

void assert_never_explains(vkp_merger *merger, const char *words);

/* Prints the explanation if it fails. */
void assert_dispatches(vkp_merger *merger, uint32_t expected);

/* x + 1, for integers. */
member increment(vkp_view input, vkp_view output);

/* x + k, for integers. */
member shift(vkp_view input, vkp_value k, vkp_view output);

/* A kernel for u32 views: to[i] = from[i] + from[i + 1]. */
member add_next(vkp_view from, vkp_view to);

#endif
