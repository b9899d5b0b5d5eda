/* Sort: sizes, stability and scratch. */
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

TEST(keys_at_boundary_sizes) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        vkp_view keys = array_anywhere(VKP_U32, n);
        program_add(
            SORT(.keys = keys, .output = random_one_in(2) ? keys : array_anywhere(VKP_U32, n + 1)));
    }
    program_check();
}

TEST(pairs_are_stable_in_both_directions) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE / 4) {
        vkp_view keys = fill_between(array_anywhere(or_32_bits(VKP_I16), n), -300, 300);
        vkp_view values = array_anywhere(VKP_F32, n);
        program_add(SORT(.keys = keys,
                         .output = random_one_in(2) ? keys : array_anywhere(or_32_bits(VKP_I16), n),
                         .values = values,
                         .output_values = random_one_in(2) ? values : array_anywhere(VKP_F32, n),
                         .descending = random_one_in(2)));
    }
    program_check_merged();
}

TEST(scratch_is_one_copy_of_the_data_and_a_little) {
    vkp_view keys = array_new(VKP_U32, 1 << 20);
    vkp_merger_info info = check(SORT(.keys = keys, .output = keys));
    assert_true(info.scratch_size <= keys.size * 115 / 100);
}

RUN_TESTS(CASE(keys_at_boundary_sizes), CASE(pairs_are_stable_in_both_directions),
          CASE(scratch_is_one_copy_of_the_data_and_a_little))
