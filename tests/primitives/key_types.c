/* Top-k, segmented sort, search and runs for each type of key, and segmented scan and expand for
 * each type of element. */
#include "segmentings.h"
#include "support/random.h"
#include "support/samples.h"

static vkp_type current;

static member best_five(uint64_t count, vkp_segments segments, uint64_t outputs) {
    uint64_t k = segments.width == 1 ? 1 : 5;
    return TOP_K(.keys = array_of_keys(current, count), .k = k, .smallest = random_one_in(2),
                 .segments = segments, .output = with_any_nan(array_anywhere(current, k * outputs)),
                 .positions = array_anywhere(VKP_U32, k * outputs));
}

static member sorted(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    return SORT(.keys = array_of_keys(current, count), .segments = segments,
                .descending = random_one_in(2), .output = array_anywhere(current, count),
                .positions = array_anywhere(VKP_U32, count));
}

static void check_keys(vkp_type type) {
    current = type;
    check_some_segmentings(best_five);
    check_some_segmentings(sorted);
    for (uint64_t n = 1; n < 2 * LARGEST_TILE; n = 7 * n + 3) {
        uint64_t k = 1 + random_size(n - 1);
        bool descending = random_one_in(2);
        vkp_view keys = array_of_runs(type, n, 9);
        program_add(
            TOP_K(.keys = keys, .k = k, .smallest = descending, .output = array_anywhere(type, k)));
        program_add(RUNS(.keys = keys, .output = array_anywhere(type, n),
                         .lengths = array_anywhere(VKP_U32, n)));
        program_add(SEARCH(.keys = sort_on_host(array_copy(keys, (layout){0}), descending),
                           .descending = descending, .input = keys,
                           .lower = array_anywhere(VKP_U32, n),
                           .upper = array_anywhere(VKP_U32, n)));
    }
    program_check_merged();
}

TEST(narrow_and_wide_keys) {
    if (test_is_exhaustive()) {
        for_each_type(SCALARS, check_keys);
        return;
    }
    static const vkp_type types[] = {VKP_I8, VKP_BF16, VKP_U64, VKP_F64};
    for (size_t k = 0; k < LENGTH(types); k++)
        check_keys(or_32_bits(types[k]));
}

static vkp_op current_op;

static member running(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    return SCAN(.input = array_for(current_op, current, count), .op = current_op,
                .segments = segments, .output = array_anywhere(current, count));
}

static void check_operator(vkp_type type, vkp_op op) {
    current = type;
    current_op = op;
    for (uint64_t width = 3; width < 20000; width *= 8)
        program_add(REDUCE(.input = array_for(op, type, 40001), .op = op,
                           .segments = {.width = width, .columns = true},
                           .output = array_anywhere(type, width)));
    check_some_segmentings(running);
}

TEST(segmented_scans_and_columns_of_every_type) {
    for_each_type_and_op(SCALARS | SAMPLED, VKP_OP_XOR, check_operator);
    for_each_type_and_op(SCALARS | AS_VECTORS, VKP_OP_XOR, check_operator);
}

static void check_counts_and_offsets(vkp_type type) {
    for (uint64_t n = 1; n < 30000; n = 9 * n + 1)
        program_add(EXPAND(.input = array_anywhere(type, n),
                           .counts = fill_between(array_anywhere(type, n),
                                                  vkp_type_is_signed(type) ? -1 : 0, 5),
                           .output = array_anywhere(type, 3 * n)));
    current = VKP_U32;
    current_op = VKP_OP_SUM;
    add_by_offsets(running, 120, array_of_offsets(type, 30, 120));
    program_check_merged();
}

TEST(counts_and_offsets_of_any_integer_type) {
    for_each_type(INTEGERS | SAMPLED, check_counts_and_offsets);
}

RUN_TESTS(CASE(narrow_and_wide_keys), CASE(segmented_scans_and_columns_of_every_type),
          CASE(counts_and_offsets_of_any_integer_type))
