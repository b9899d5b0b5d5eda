/* The sizes, layouts, types and data that tests sweep over. */
#ifndef SUPPORT_SAMPLES_H
#define SUPPORT_SAMPLES_H

#include "support/arrays.h"

/* Subgroups, workgroups and most tiles hold a power of two of elements, and at most this many. */
#define LARGEST_TILE (UINT64_C(1) << 17)

/* Visits 0, and each power of two up to limit with its two neighbours. */
#define FOR_BOUNDARY_SIZES(n, limit)                                                               \
    for (uint64_t n = 0; (n) <= (limit) + 1; (n) = next_boundary_size(n))
uint64_t next_boundary_size(uint64_t size);

/* Up to limit, with each order of magnitude equally likely. */
uint64_t random_size(uint64_t limit);

/* Whether test_context can run the type. For records, that is when they lie on word boundaries. */
bool device_has(vkp_type type);

/* For a test whose subject is the type. */
void skip_without(vkp_type type);

/* The scalar or vector type if the device has it, or else the like one of 32 bits. */
vkp_type or_32_bits(vkp_type type);

/* Aligned, misaligned or strided, at random, as far as the device can address it. */
vkp_view array_anywhere(vkp_type type, uint64_t count);

/* An array_anywhere that combines under op to the same bits in any order, and in which a lost or
 * repeated element is likely to show. */
vkp_view array_for(vkp_op op, vkp_type type, uint64_t count);

/* An array_anywhere of random indices below limit, or as far as the type reaches. */
vkp_view array_of_indices(vkp_type type, uint64_t count, uint64_t limit);

/* An array_anywhere of segments + 1 random boundaries from 0 to count. */
vkp_view array_of_offsets(vkp_type type, uint64_t segments, uint64_t count);

/* An array_anywhere in which one in so many elements is nonzero. */
vkp_view array_of_flags(vkp_type type, uint64_t count, uint64_t chances);

/* An array_anywhere of random bits, which hold NaNs of both signs, among many repeats of the edge
 * values. */
vkp_view array_of_keys(vkp_type type, uint64_t n);

/* Such keys, each repeated up to longest times. */
vkp_view array_of_runs(vkp_type type, uint64_t n, uint64_t longest);

#define KEY_PATTERNS 6

/* f32 keys: rising, falling, constant, two values, teeth, or differing only in their last bits. */
vkp_view array_in_pattern(unsigned pattern, uint64_t n);

/* Specials, the neighbours of powers of two, ties, and anything else, from subnormal to huge. */
vkp_view array_of_hard_floats(vkp_type type);

/* Sorts the view's mirror, and returns the view. */
vkp_view sort_on_host(vkp_view keys, bool descending);

/* Random fractions from -1 to 1, whose sum depends on the order. */
vkp_view fill_fractions(vkp_view view);

/* An array of one element, for a device-side count. */
vkp_view array_holding(vkp_type type, int64_t value);

typedef enum type_group {
    NARROW_INTEGERS = 1, /* 8 and 16 bits */
    WIDE_INTEGERS = 2,
    INTEGERS = NARROW_INTEGERS | WIDE_INTEGERS,
    FLOATS = 4,
    SCALARS = INTEGERS | FLOATS,
    SAMPLED = 8, /* unless test_is_exhaustive, one signedness of each width */
    VECTOR_FORM = 16,
    AS_VECTORS = VECTOR_FORM | SAMPLED /* vectors of the chosen scalars, instead of the scalars */
} type_group;

/* Calls visit for each type of the groups that the device has, and releases the arrays after each.
 * Skips the test if there is none. Unless test_is_exhaustive, each scalar appears in vectors of
 * only one length. */
void for_each_type(unsigned groups, void (*visit)(vkp_type type));

/* The same with the operators from sum to last_op that suit the type. Unless test_is_exhaustive,
 * they take turns: each scalar meets about a third of them and each vector one. */
void for_each_type_and_op(unsigned groups, vkp_op last_op, void (*visit)(vkp_type type, vkp_op op));

#endif
