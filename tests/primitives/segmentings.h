/* The ways to divide an input into segments, for any primitive that takes them. */
#ifndef PRIMITIVES_SEGMENTINGS_H
#define PRIMITIVES_SEGMENTINGS_H

#include "support/program.h"

/* Makes a member of count elements. outputs is at least the number of segments. */
typedef member segmented_maker(uint64_t count, vkp_segments segments, uint64_t outputs);

/* A sum, an operator that does not commute, an argmin and a bit count. */
segmented_maker sums, compositions, minima, differing_bits;

/* Adds the members for each of those four in turn, and checks them. */
void for_each_reduction(void (*add_members)(segmented_maker *make));

/* These add members to the program. */
void add_by_width(segmented_maker *make, uint64_t count, uint64_t width);
void add_by_offsets(segmented_maker *make, uint64_t count, vkp_view offsets);
void add_boundary_widths(segmented_maker *make);
void add_random_offsets(segmented_maker *make);
void add_skewed_offsets(segmented_maker *make);
/* Of segments, and of elements too. */
void add_device_counts(segmented_maker *make);

/* The fault is reported, and nothing but the outputs changes. */
void check_bad_offsets(segmented_maker *make, uint64_t count, vkp_view offsets, uint64_t first_bad);
void check_all_bad_offsets(segmented_maker *make);

/* All of the above, for a primitive whose offsets must start at 0. Releases the arrays. */
void check_every_segmenting(segmented_maker *make);

/* A few widths and offsets, for one more variant of a primitive. Releases the arrays. */
void check_some_segmentings(segmented_maker *make);

#endif
