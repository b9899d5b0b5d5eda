/* Segmented reduce and bit count, by width and by offsets. */
#include "segmentings.h"
#include "support/program.h"
#include "support/samples.h"

TEST(every_width) {
    for_each_reduction(add_boundary_widths);
}

TEST(random_offsets) {
    for_each_reduction(add_random_offsets);
}

static void add_late_start(segmented_maker *make) {
    add_by_offsets(make, 300000, ARRAY(VKP_U32, 140000, 140001, 150000));
}

TEST(skewed_offsets) {
    for_each_reduction(add_skewed_offsets);
}

TEST(elements_before_the_first_boundary_belong_to_no_segment) {
    for_each_reduction(add_late_start);
}

static void check_offset_type(vkp_type type) {
    add_by_offsets(sums, 120, array_of_offsets(type, 30, 120));
    program_check();
}

TEST(offsets_of_any_integer_type) {
    for_each_type(INTEGERS | SAMPLED, check_offset_type);
}

TEST(bad_offsets_are_reported_and_touch_only_the_output) {
    check_all_bad_offsets(sums);
    check_bad_offsets(sums, 0, ARRAY(VKP_U32, 0, 1), 0);
}

RUN_TESTS(CASE(every_width), CASE(random_offsets), CASE(skewed_offsets),
          CASE(elements_before_the_first_boundary_belong_to_no_segment),
          CASE(offsets_of_any_integer_type),
          CASE(bad_offsets_are_reported_and_touch_only_the_output))
