/* Sort within segments. */
#include "segmentings.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"

/* Floats show an unstable sort by themselves: zeros and NaNs are equal but differ. */
static member keys_alone(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    vkp_view keys = array_of_keys(VKP_F32, count);
    return SORT(.keys = keys, .segments = segments, .descending = random_one_in(2),
                .output = random_one_in(2) ? keys : array_anywhere(VKP_F32, count + 1));
}

TEST(keys_by_width_and_by_offsets) {
    check_some_segmentings(keys_alone);
}

TEST(sorted_constant_and_crowded_keys) {
    static const uint64_t widths[] = {2, 31, 64, 200, 1024, 4097, 9001};
    for (unsigned pattern = 0; pattern <= KEY_PATTERNS; pattern++) {
        vkp_view keys = pattern < KEY_PATTERNS ? array_in_pattern(pattern, 20001)
                                               : fill_fractions(array_new(VKP_F32, 20001));
        for (size_t k = 0; k <= LENGTH(widths); k++) {
            vkp_segments segments = {.offsets = array_of_offsets(VKP_U32, 200, keys.count)};
            if (k < LENGTH(widths))
                segments = (vkp_segments){.width = widths[k]};
            program_add(SORT(.keys = keys, .segments = segments, .descending = random_one_in(2),
                             .output = array_new(VKP_F32, keys.count)));
        }
    }
    program_check_merged();
}

TEST(every_segmenting) {
    check_every_segmenting(keys_alone);
}

static member positions(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    segments.local_positions = random_one_in(2);
    return SORT(.keys = array_of_keys(or_32_bits(VKP_I16), count), .segments = segments,
                .descending = random_one_in(2), .positions = array_anywhere(VKP_U32, count));
}

TEST(positions_in_the_input_or_the_segment) {
    add_device_counts(positions);
    check_some_segmentings(positions);
}

static member pairs(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    vkp_view keys = array_anywhere(VKP_I32, count);
    vkp_view values = array_anywhere(VKP_BYTES(12), count);
    return SORT(.keys = keys, .output = keys, .segments = segments, .values = values,
                .output_values = random_one_in(2) ? values : array_anywhere(values.type, count),
                .first_bit = (uint32_t)random_below(9), .bit_count = (uint32_t)random_below(24));
}

TEST(pairs_by_a_range_of_bits) {
    add_device_counts(pairs);
    check_some_segmentings(pairs);
}

static member fused(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    return SORT(.keys = array_new(VKP_U32, 500), .segments = segments,
                .output = array_anywhere(or_32_bits(VKP_U8), count),
                .positions = array_anywhere(or_32_bits(VKP_U64), count),
                .fusion = {.indices = array_of_indices(VKP_U32, count, 500), .map = x_plus_one()});
}

TEST(fused_keys) {
    check_some_segmentings(fused);
}

RUN_TESTS(CASE(keys_by_width_and_by_offsets), CASE(sorted_constant_and_crowded_keys),
          SLOW_CASE(every_segmenting), SLOW_CASE(positions_in_the_input_or_the_segment),
          SLOW_CASE(pairs_by_a_range_of_bits), SLOW_CASE(fused_keys))
