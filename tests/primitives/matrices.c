/* Reduce and bit count of short rows, pitched rows and columns. */
#include "segmentings.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/reference/segments.h"
#include "support/samples.h"

static void add_matrix(segmented_maker *make, uint64_t count, vkp_segments segments) {
    program_add(make(count, segments, most_segments(&segments, count) + 1));
}

static void add_short_rows(segmented_maker *make) {
    for (uint64_t width = 1; width <= 132; width++)
        add_by_width(make, (width % 16 == 3 ? 70000 : 9000) + random_below(2 * width), width);
}

TEST(short_rows_of_every_width) {
    for_each_reduction(add_short_rows);
}

/* Width, pitch and rows. The input ends anywhere in the last row or its padding. */
static const uint64_t shapes[][3] = {
    {1, 1, 1},    {1, 2, 9001},     {1, 0, 70001},  {2, 0, 40001},     {3, 4, 30001},
    {3, 0, 5},    {7, 100, 900},    {31, 32, 2500}, {33, 0, 1030},     {64, 0, 1025},
    {100, 0, 1},  {130, 131, 700},  {257, 0, 1030}, {1000, 1024, 129}, {4097, 5000, 20},
    {9001, 0, 3}, {40001, 40003, 3}};

static void add_shapes(segmented_maker *make, bool columns, uint64_t (*height)(uint64_t rows)) {
    for (size_t k = 0; k < LENGTH(shapes); k++) {
        uint64_t pitch = shapes[k][1] ? shapes[k][1] : shapes[k][0];
        uint64_t rows = shapes[k][2];
        add_matrix(make, pitch * rows - (random_one_in(2) ? random_below(pitch) : 0),
                   (vkp_segments){.width = shapes[k][0],
                                  .pitch = shapes[k][1],
                                  .columns = columns,
                                  .height = height ? height(rows) : 0});
    }
    add_matrix(make, 0, (vkp_segments){.width = 5, .pitch = 6, .columns = columns});
    add_matrix(make, 3, (vkp_segments){.width = 5, .pitch = 6, .columns = columns});
}

static void add_pitched_rows(segmented_maker *make) {
    add_shapes(make, false, NULL);
}

TEST(pitched_rows) {
    for_each_reduction(add_pitched_rows);
}

static uint64_t any_height(uint64_t rows) {
    return 1 + random_size(rows + 1);
}

static void add_columns(segmented_maker *make) {
    add_shapes(make, true, NULL);
    add_shapes(make, true, any_height);
}

TEST(columns_of_one_matrix_and_of_many) {
    for_each_reduction(add_columns);
}

TEST(columns_of_millions_of_rows) {
    add_matrix(sums, 3000001, (vkp_segments){.width = 2, .columns = true});
    add_matrix(compositions, 1200001, (vkp_segments){.width = 3, .columns = true});
    program_check_merged();
}

static member local_minima(uint64_t count, vkp_segments segments, uint64_t outputs) {
    segments.local_positions = true;
    return minima(count, segments, outputs);
}

TEST(positions_within_rows_columns_and_segments) {
    add_pitched_rows(local_minima);
    add_columns(local_minima);
    check_some_segmentings(local_minima);
}

static void add_counted_matrices(segmented_maker *make) {
    add_device_counts(make);
    for (size_t k = 0; k < 2 * LENGTH(shapes); k++) {
        const uint64_t *shape = shapes[k / 2];
        uint64_t count = (shape[1] ? shape[1] : shape[0]) * shape[2];
        vkp_segments segments = {.width = shape[0], .pitch = shape[1], .columns = k % 2};
        segments.height = k % 4 == 1 ? any_height(shape[2]) : 0;
        uint64_t outputs = most_segments(&segments, count);
        segments.count = array_holding(VKP_I32, random_between(0, (int64_t)outputs + 1));
        member m = make(count, segments, outputs);
        *member_count(&m) = array_holding(VKP_U32, (int64_t)random_below(count));
        program_add(m);
    }
}

TEST(counts_on_the_device) {
    add_counted_matrices(sums);
    add_counted_matrices(compositions);
    program_check_merged();
}

TWIN(weighted, "x * y + uint(i)",
     unsigned_number(bits_at(s->x, 0) * bits_at(s->operands, 0) + (uint64_t)s->i))
TWIN(numbered, "a ^ uint(i)", unsigned_number(bits_at(s->a, 0) ^ (uint64_t)s->i))

/* The indices of the padding are bad, so that reading it would be reported. */
static member fused_sums(uint64_t count, vkp_segments segments, uint64_t outputs) {
    vkp_view indices = array_of_indices(VKP_U32, count, 500);
    for (uint64_t i = 0; segments.pitch && i < count; i++)
        if (i % segments.pitch >= segments.width)
            view_set(indices, i, whole_number(500));
    return REDUCE(.input = array_new(VKP_U32, 500), .segments = segments,
                  .output = array_anywhere(VKP_U32, outputs), .accumulator = {.finish = numbered()},
                  .fusion = {.indices = indices,
                             .map = weighted(),
                             .operands = {{"y", array_anywhere(VKP_U32, count)}}});
}

TEST(expressions_count_the_padding_and_never_read_it) {
    add_pitched_rows(fused_sums);
    add_shapes(fused_sums, true, any_height);
    program_check_merged();
}

RUN_TESTS(CASE(short_rows_of_every_width), CASE(pitched_rows),
          CASE(columns_of_one_matrix_and_of_many), SLOW_CASE(columns_of_millions_of_rows),
          CASE(positions_within_rows_columns_and_segments), SLOW_CASE(counts_on_the_device),
          SLOW_CASE(expressions_count_the_padding_and_never_read_it))
