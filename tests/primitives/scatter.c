/* Scatter: repeated and unique indices, operators, and indices outside the output. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

static member scatter_of(vkp_type type, vkp_type index_type, uint64_t n, uint64_t targets) {
    return SCATTER(.input = array_anywhere(type, n),
                   .indices = array_of_indices(index_type, n, targets),
                   .output = array_anywhere(type, targets));
}

TEST(the_highest_position_wins) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(scatter_of(VKP_F32, VKP_U32, n, 1 + random_size(2 * n)));
    program_add(scatter_of(VKP_F32, VKP_U32, 300000, 1));
    program_check();
}

static member unique_scatter_of(vkp_type type, uint64_t n) {
    member m = scatter_of(type, VKP_U32, n, n + 1);
    m.scatter.unique = true;
    host_view indices = host_view_of(m.scatter.indices);
    for (uint64_t i = 0; i < n; i++) {
        uint64_t other = random_below(i + 1);
        host_set(&indices, i, 0, host_get(&indices, other, 0));
        host_set(&indices, other, 0, unsigned_number(i));
    }
    return m;
}

TEST(unique_indices_take_one_pass) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(unique_scatter_of(VKP_U32, n));
    vkp_merger_info info = program_check();
    assert_int_equal(info.dispatches, 1);
    assert_int_equal(info.scratch_size, 0);
}

static void check_type(vkp_type type) {
    for (uint64_t n = 0; n < 30000; n = 9 * n + 1)
        program_add(type % 2 ? unique_scatter_of(type, n)
                             : scatter_of(type, VKP_U32, n, n / 2 + 1));
    program_check_merged();
}

TEST(every_type_keeps_every_bit) {
    for_each_type(SCALARS, check_type);
    for_each_type(SCALARS | AS_VECTORS, check_type);
}

TEST(records) {
    static const uint32_t sizes[] = {3, 20, 256};
    for (size_t k = 0; k < LENGTH(sizes); k++) {
        if (!device_has(VKP_BYTES(sizes[k])))
            continue;
        program_add(scatter_of(VKP_BYTES(sizes[k]), VKP_U32, 5001, 3000));
        program_add(unique_scatter_of(VKP_BYTES(sizes[k]), 5001));
    }
    program_check_merged();
}

static void check_operator(vkp_type type, vkp_op op) {
    if (op == VKP_OP_PRODUCT)
        return;
    for (uint64_t n = 0; n < LARGEST_TILE; n = 5 * n + 1) {
        for (int few = 0; few < 2; few++) {
            member m = scatter_of(type, VKP_U32, n, few ? 7 : n + 1);
            m.scatter.op = op;
            if (few)
                m.scatter.input = array_for(op, type, n);
            m.scatter.keep_output = random_one_in(2);
            program_add(m);
        }
    }
    program_check_merged();
}

TEST(operators_on_narrow_integers) {
    for_each_type_and_op(NARROW_INTEGERS, VKP_OP_XOR, check_operator);
}

TEST(operators_on_wide_integers) {
    for_each_type_and_op(WIDE_INTEGERS, VKP_OP_XOR, check_operator);
}

TWIN(one, "1", whole_number(1))

TEST(histogram) {
    static const uint64_t bins[] = {1, 256, 5000, 200000};
    for (size_t k = 0; k < LENGTH(bins); k++)
        program_add(SCATTER(.indices = array_of_indices(VKP_U32, 300001, bins[k]),
                            .output = array_anywhere(VKP_U32, bins[k]), .op = VKP_OP_SUM,
                            .fusion = {.map = one()}));
    program_check();
}

TEST(converts_and_maps_the_input) {
    member m = scatter_of(VKP_U32, or_32_bits(VKP_U16), 9001, 300);
    m.scatter.input = array_anywhere(or_32_bits(VKP_I8), 9001);
    m.scatter.op = VKP_OP_SUM;
    check(m);
    m = scatter_of(VKP_U32, or_32_bits(VKP_U16), 9001, 300);
    m.scatter.output = array_new(or_32_bits(VKP_U8), 300);
    m.scatter.fusion.map = x_plus_one();
    check(m);
}

static void check_index_type(vkp_type type) {
    member m = scatter_of(VKP_U32, type, 9001, 100);
    uint64_t top = top_bit(type);
    view_set(m.scatter.indices, 5000, whole_number(-1));
    view_set(m.scatter.indices, 8999, whole_number(100));
    view_set(m.scatter.indices, 9000, unsigned_number(top + 1));
    m.scatter.op = type % 2 ? VKP_OP_XOR : VKP_OP_DEFAULT;
    check(m);
    assert_error(member_run(test_context(), m), VKP_ERROR_INDEX, "5000");
}

TEST(bad_indices_of_any_type_are_skipped_and_reported) {
    for_each_type(INTEGERS | SAMPLED, check_index_type);
}

TEST(bad_indices_can_be_ignored) {
    member m = unique_scatter_of(VKP_U32, 9001);
    m.scatter.output = array_new(VKP_U32, 4000);
    check(m);
    m.scatter.ignore_outside = true;
    m.scatter.output = array_new(VKP_U32, 4000);
    check(m);
    m.scatter.output = array_new(VKP_U32, 0);
    check(m);
}

static member scatter_of_rows(uint64_t rows, uint64_t width, uint64_t targets) {
    return SCATTER(.input = array_anywhere(VKP_U32, rows * width), .width = width,
                   .indices = array_of_indices(VKP_U32, rows, targets),
                   .output = array_anywhere(VKP_U32, targets * width));
}

TEST(whole_rows) {
    static const uint64_t widths[] = {1, 2, 3, 32, 100, 9001};
    for (size_t k = 0; k < 2 * LENGTH(widths); k++) {
        uint64_t rows = 40000 / widths[k / 2];
        member m = scatter_of_rows(rows, widths[k / 2], 1 + random_size(2 * rows));
        m.scatter.op = k % 2 ? VKP_OP_SUM : VKP_OP_DEFAULT;
        m.scatter.count = array_holding(VKP_U32, k % 3 ? 40000 : 25001);
        program_add(m);
    }
    program_check_merged();
}

TEST(a_bad_row_is_reported_at_its_first_element) {
    /* The last two would wrap to inside the output once multiplied by the width. */
    static const int64_t bad[] = {50, -1, INT64_C(1) << 26, INT64_C(1) << 31};
    for (size_t k = 0; k < LENGTH(bad); k++) {
        member m = scatter_of_rows(300, 64, 50);
        m.scatter.count = array_holding(VKP_U32, 300 * 64);
        view_set(m.scatter.indices, 200, whole_number(bad[k]));
        program_add(m);
        program_check_merged();
    }
}

TWIN(bin, "int(floor(x * bins))",
     whole_number((int64_t)floor(real_at(s->x, 0) * real_at(s->values, 0))))
TWIN(mirrored, "last - i", whole_number(number_whole(s->values[0].at[0]) - s->i))

TEST(a_histogram_by_a_computed_index) {
    for (uint64_t bins = 1; bins < 100000; bins *= 16) {
        /* The negative half falls outside. */
        program_add(SCATTER(.input = fill_fractions(array_anywhere(VKP_F32, 70001)), .index = bin(),
                            .output = array_anywhere(VKP_U32, bins), .op = VKP_OP_SUM,
                            .ignore_outside = bins < 4096,
                            .fusion = {.map = one(), .values = {{"bins", vkp_f32((float)bins)}}}));
    }
    program_check_merged();
}

TEST(a_computed_index_moves_elements) {
    for (int32_t last = 9000; last >= 8000; last -= 1000)
        program_add(SCATTER(.input = array_anywhere(VKP_F32, 9001), .index = mirrored(),
                            .output = array_anywhere(VKP_F32, 9001),
                            .fusion = {.values = {{"last", vkp_i32(last)}}}));
    program_check_merged();
}

RUN_TESTS(CASE(whole_rows), CASE(a_bad_row_is_reported_at_its_first_element),
          CASE(a_histogram_by_a_computed_index), CASE(a_computed_index_moves_elements),
          CASE(the_highest_position_wins), CASE(unique_indices_take_one_pass),
          CASE(every_type_keeps_every_bit), CASE(records), CASE(operators_on_narrow_integers),
          CASE(operators_on_wide_integers), CASE(histogram), CASE(converts_and_maps_the_input),
          CASE(bad_indices_of_any_type_are_skipped_and_reported), CASE(bad_indices_can_be_ignored))
