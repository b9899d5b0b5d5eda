/* Sort: positions, values, bit ranges, fused keys, and many small sorts. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

/* For one workgroup and for several tiles. */
static const uint64_t sizes[] = {500, 40001};

TEST(keys_that_are_equal_sorted_or_reversed) {
    for (size_t k = 0; k < 3 * LENGTH(sizes); k++) {
        vkp_view keys = fill_sequence(array_new(VKP_U32, sizes[k / 3]), -1, (int64_t)(k % 3) - 1);
        program_add(SORT(.keys = keys, .positions = array_new(or_32_bits(VKP_U64), keys.count)));
    }
    program_check_merged();
}

TEST(values_of_any_type) {
    const vkp_type types[] = {or_32_bits(VKP_U8), or_32_bits(VKP_F64), VKP_BYTES(20)};
    for (size_t t = 0; t < LENGTH(types); t++) {
        for (size_t k = 0; k < LENGTH(sizes); k++) {
            vkp_view values = array_anywhere(types[t], sizes[k]);
            program_add(SORT(.keys = array_anywhere(or_32_bits(VKP_U8), sizes[k]), .values = values,
                             .output_values = t % 2 ? array_anywhere(types[t], sizes[k]) : values));
        }
        program_check_merged();
    }
}

TEST(bit_ranges) {
    static const uint32_t ranges[][2] = {{0, 1},  {0, 8},  {3, 9}, {7, 17},
                                         {12, 0}, {31, 1}, {0, 32}};
    for (size_t r = 0; r < LENGTH(ranges); r++) {
        for (size_t k = 0; k < LENGTH(sizes); k++) {
            vkp_view keys = array_anywhere(VKP_I32, sizes[k]);
            program_add(SORT(.keys = keys,
                             .output = r % 2 ? keys : array_anywhere(VKP_I32, sizes[k]),
                             .first_bit = ranges[r][0], .bit_count = ranges[r][1],
                             .descending = random_one_in(2)));
        }
    }
    program_check_merged();
}

TEST(fused_keys) {
    for (size_t k = 0; k < LENGTH(sizes); k++)
        program_add(SORT(.keys = fill_between(array_new(VKP_F32, 500), -999, 999),
                         .output = array_new(VKP_F32, sizes[k]),
                         .positions = array_new(VKP_U32, sizes[k]),
                         .fusion = {.indices = array_of_indices(VKP_U32, sizes[k], 500),
                                    .map = x_squared()}));
    program_check_merged();
}

TEST(many_small_sorts_share_one_dispatch) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    for (int k = 0; k < 200; k++) {
        vkp_view keys = array_new(VKP_U32, k ? random_size(2048) : 2048);
        program_add(SORT(.keys = keys, .output = keys));
    }
    assert_int_equal(program_check_merged().dispatches, 1);
}

RUN_TESTS(CASE(keys_that_are_equal_sorted_or_reversed), CASE(values_of_any_type), CASE(bit_ranges),
          CASE(fused_keys), CASE(many_small_sorts_share_one_dispatch))
