/* Independent single-pass members of several kinds, on slices of a few shared arrays. */
#ifndef MERGER_MIXED_H
#define MERGER_MIXED_H

#include "support/program.h"

enum {
    MIXED_KINDS = 16
};

/* The first four kinds are a reduce, an accumulate, a gather and a bit count. Each member reads up
 * to longest elements. The list is valid until the next call. */
member *mixed_members(uint32_t count, uint32_t kinds, uint64_t longest);

#endif
