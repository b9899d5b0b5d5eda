/* The three-pass gather that a GPU uses for large tables, brought down to small ones. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    RECORDS = 200003,
    INDICES = 300007
};

static member gather_of(vkp_type type, vkp_type index_type, uint64_t n) {
    test_use_tuning(VKP_TUNING_GPU_POLICY | VKP_TUNING_SMALL_WINDOWS);
    return GATHER(.input = array_new(type, RECORDS),
                  .indices = fill_between(array_new(index_type, n), 0, RECORDS - 1),
                  .output = array_new(type, n));
}

static void check_three_passes(member m) {
    vkp_merger_info info = check(m);
    assert_int_equal(info.dispatches, 3);
    assert_true(info.scratch_size < 3 * m.gather.indices.count);
}

TEST(random_indices) {
    static const uint64_t counts[] = {2 * LARGEST_TILE - 1, 2 * LARGEST_TILE, 2 * LARGEST_TILE + 1,
                                      INDICES};
    for (size_t k = 0; k < LENGTH(counts); k++)
        check_three_passes(gather_of(VKP_F32, VKP_U32, counts[k]));
}

TEST(more_windows_than_threads) {
    test_use_tuning(VKP_TUNING_GPU_POLICY | VKP_TUNING_SMALL_WINDOWS | VKP_TUNING_MINIMUM_LIMITS);
    const int64_t records = 2000003;
    vkp_view indices = fill_between(array_new(VKP_U32, 600001), 0, records - 1);
    check_three_passes(GATHER(.input = array_new(VKP_U32, records), .indices = indices,
                              .output = array_new(VKP_U32, indices.count)));
}

TEST(ordered_indices) {
    member m = gather_of(VKP_U32, VKP_U32, RECORDS);
    fill_sequence(m.gather.indices, 0, 1);
    check_three_passes(m);
    fill_sequence(m.gather.indices, RECORDS - 1, -1);
    check_three_passes(m);
    fill_constant(m.gather.indices, RECORDS - 1);
    check_three_passes(m);
}

TEST(ordered_runs_among_random_indices) {
    member m = gather_of(VKP_U32, VKP_U32, INDICES);
    for (uint64_t first = 0; first + 20000 < INDICES; first += 45000)
        fill_sequence(vkp_view_slice(m.gather.indices, first, 20000), (int64_t)first / 2, 1);
    check_three_passes(m);
}

TEST(indices_that_crowd_into_the_two_ends) {
    member m = gather_of(VKP_U32, VKP_U32, INDICES);
    for (uint64_t i = 0; i < INDICES; i++)
        view_set(m.gather.indices, i,
                 whole_number(random_one_in(500) ? RECORDS - 1 : random_between(0, 9)));
    check_three_passes(m);
}

TEST(bad_indices) {
    member m = gather_of(VKP_U32, VKP_I32, INDICES);
    fill_between(vkp_view_slice(m.gather.indices, 100000, 50000), -RECORDS, 2 * (int64_t)RECORDS);
    fill_sequence(vkp_view_slice(m.gather.indices, 200000, 50000), RECORDS - 10000, 1);
    check_three_passes(m);
    m.gather.fill = vkp_u32(12345);
    check_three_passes(m);
}

TEST(wide_indices_keep_their_high_bits) {
    skip_without(VKP_U64);
    member m = gather_of(VKP_U32, VKP_U64, INDICES);
    view_set(m.gather.indices, 77777, unsigned_number((UINT64_C(1) << 32) + 5));
    check(m);
}

TEST(device_side_count) {
    member m = gather_of(VKP_U32, VKP_U32, INDICES);
    m.gather.count = array_holding(VKP_U32, 100001);
    check_three_passes(m);
}

TEST(other_records_and_layouts) {
    static const vkp_type types[] = {VKP_U16, VKP_U32, VKP_F64, VKP_BYTES(20)};
    for (size_t k = 0; k < LENGTH(types); k++) {
        if (!device_has(types[k]))
            continue;
        member m = gather_of(types[k], VKP_U32, INDICES);
        uint32_t step = types[k] == VKP_BYTES(20) ? 4 : 1;
        m.gather.input = array_laid_out(types[k], RECORDS, (layout){step, step});
        m.gather.indices = array_copy(m.gather.indices, (layout){3, 1});
        m.gather.output = array_laid_out(types[k], INDICES, (layout){step, 2 * step});
        check(m);
    }
}

TEST(single_pass_needs_no_scratch) {
    member m = gather_of(VKP_U32, VKP_U32, INDICES);
    m.gather.single_pass = true;
    vkp_merger_info info = check(m);
    assert_int_equal(info.dispatches, 1);
    assert_int_equal(info.scratch_size, 0);
}

TEST(passes_of_two_gathers_merge) {
    member m = gather_of(VKP_U32, VKP_U32, INDICES);
    program_add(m);
    m.gather.output = array_new(VKP_U32, INDICES);
    m.gather.indices = vkp_view_slice(m.gather.indices, 5, INDICES - 5);
    assert_int_equal(check(m).dispatches, 3);
}

RUN_TESTS(CASE(random_indices), CASE(more_windows_than_threads), CASE(ordered_indices),
          CASE(ordered_runs_among_random_indices), CASE(indices_that_crowd_into_the_two_ends),
          CASE(bad_indices), CASE(wide_indices_keep_their_high_bits), CASE(device_side_count),
          CASE(other_records_and_layouts), CASE(single_pass_needs_no_scratch),
          CASE(passes_of_two_gathers_merge))
