/* Segmented reduce and bit count, by width and by offsets. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

typedef member segmented_maker(uint64_t count, vkp_segments segments, uint64_t outputs);

static member sums(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return REDUCE(.input = array_anywhere(VKP_U32, count), .segments = segments,
                  .output = array_anywhere(VKP_U32, outputs));
}

static member compositions(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return REDUCE(.input = array_of_affine_maps(count), .custom = affine_composition(),
                  .segments = segments, .output = array_anywhere(AFFINE_MAP, outputs));
}

static member minima(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return REDUCE(.input = fill_between(array_anywhere(VKP_F32, count), 1, 500),
                  .op = VKP_OP_ARGMIN, .segments = segments,
                  .output = array_anywhere(VKP_F32, outputs),
                  .positions = array_anywhere(VKP_U32, outputs));
}

static member differing_bits(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return BIT_COUNT(.input = array_anywhere(or_32_bits(VKP_U8), count),
                     .xor_with = array_anywhere(or_32_bits(VKP_U8), count), .segments = segments,
                     .total = array_anywhere(or_32_bits(VKP_U64), outputs));
}

static void for_each_primitive(void (*add_members)(segmented_maker *make)) {
    static segmented_maker *const makers[] = {sums, compositions, minima, differing_bits};
    for (size_t k = 0; k < LENGTH(makers); k++) {
        test_note("with maker %zu", k);
        add_members(makers[k]);
        program_check();
        arrays_release();
    }
}

static void add_by_width(segmented_maker *make, uint64_t count, uint64_t width) {
    /* One output too many, which must stay as it is. */
    program_add(make(count, (vkp_segments){.width = width}, (count + width - 1) / width + 1));
}

static void add_boundary_widths(segmented_maker *make) {
    FOR_BOUNDARY_SIZES(width, LARGEST_TILE) {
        if (width)
            add_by_width(make, 5000 + width + width / 3, width);
    }
    add_by_width(make, 0, 32);
    add_by_width(make, 10, 1000);
    add_by_width(make, 32000, 32);
    add_by_width(make, 300000, 3);
    add_by_width(make, 300000, 100);
}

TEST(every_width) {
    for_each_primitive(add_boundary_widths);
}

static void add_by_offsets(segmented_maker *make, uint64_t count, vkp_view offsets) {
    program_add(make(count, (vkp_segments){.offsets = offsets}, offsets.count));
}

static void add_random_offsets(segmented_maker *make) {
    static const uint64_t shapes[][2] = {{0, 0},         {1, 0},         {5, 0},   {1, 1},
                                         {1, 70000},     {3, 300000},    {33, 33}, {1000, 100},
                                         {1000, 300000}, {70000, 100000}};
    for (size_t k = 0; k < LENGTH(shapes); k++)
        add_by_offsets(make, shapes[k][1], array_of_offsets(VKP_U32, shapes[k][0], shapes[k][1]));
}

TEST(random_offsets) {
    for_each_primitive(add_random_offsets);
}

static void add_skewed_offsets(segmented_maker *make) {
    enum {
        EMPTY = 80000,
        LONG = 300000
    };
    /* One long segment: first, amid and after more empty ones than a capped loop can pass. */
    for (uint64_t before = 0; before <= EMPTY; before += EMPTY / 2) {
        vkp_view offsets = fill_constant(array_new(VKP_U32, EMPTY + 2), LONG);
        fill_constant(vkp_view_slice(offsets, 0, before + 1), 0);
        add_by_offsets(make, LONG, offsets);
    }
    /* Boundaries on and beside every tile's edge, with an empty segment at each. */
    vkp_view edges = array_new(VKP_U32, 200);
    edges.count = 0;
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        edges.count += 2;
        fill_constant(vkp_view_slice(edges, edges.count - 2, 2), (double)n);
    }
    add_by_offsets(make, LARGEST_TILE + 1, edges);
    /* Elements before the first boundary and after the last belong to no segment. */
    add_by_offsets(make, LONG, ARRAY(VKP_U32, 140000, 140001, 150000));
}

TEST(skewed_offsets) {
    for_each_primitive(add_skewed_offsets);
}

static void check_offset_type(vkp_type type) {
    add_by_offsets(sums, 120, array_of_offsets(type, 30, 120));
    program_check();
}

TEST(offsets_of_any_integer_type) {
    for_each_type(INTEGERS | SAMPLED, check_offset_type);
}

static void check_bad_offsets(uint64_t count, vkp_view offsets, uint64_t first_bad) {
    member m = sums(count, (vkp_segments){.offsets = offsets}, offsets.count - 1);
    arrays_upload();
    assert_runs_with_fault(merger_of(&m, 1), (vkp_fault){VKP_ERROR_OFFSETS, 0, first_bad});
    assert_contains(vkp_last_error(), "offsets");
    array_download(m.reduce.output);
    arrays_verify("bad offsets");
}

TEST(bad_offsets_are_reported_and_touch_only_the_output) {
    check_bad_offsets(10, ARRAY(VKP_U32, 0, 6, 4, 10), 1);
    check_bad_offsets(10, ARRAY(VKP_U32, 0, 4, 11), 1);
    check_bad_offsets(10, ARRAY(VKP_U32, 0, 4000000000, 10), 0);
    check_bad_offsets(0, ARRAY(VKP_U32, 0, 1), 0);
    check_bad_offsets(10, ARRAY(or_32_bits(VKP_I64), -1, 4, 10), 0);
    if (device_has(VKP_I64))
        check_bad_offsets(10, ARRAY(VKP_I64, 0, 2, 0x1p32 + 4, 10), 1);

    vkp_view late = fill_sequence(array_new(VKP_U32, 50001), 0, 6);
    view_set(late, 45001, whole_number(5));
    check_bad_offsets(300000, late, 45000);

    vkp_view wild = array_new(VKP_U32, 50001);
    fill_sequence(vkp_view_slice(wild, 0, 2), 1, -1);
    check_bad_offsets(300000, wild, 0);

    /* Each of these is inside the input, but together they cover it hundreds of times. */
    vkp_view shuffled = fill_between(array_new(VKP_U32, 3000), 0, 300000);
    fill_sequence(vkp_view_slice(shuffled, 0, 2), 1, -1);
    check_bad_offsets(300000, shuffled, 0);

    add_by_offsets(sums, 10, ARRAY(VKP_U32, 0, 4, 10));
    program_check();
}

RUN_TESTS(CASE(every_width), CASE(random_offsets), CASE(skewed_offsets),
          CASE(offsets_of_any_integer_type),
          CASE(bad_offsets_are_reported_and_touch_only_the_output))
