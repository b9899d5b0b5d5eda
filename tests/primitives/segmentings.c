#include "segmentings.h"

#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"

member sums(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return REDUCE(.input = array_anywhere(VKP_U32, count), .segments = segments,
                  .output = array_anywhere(VKP_U32, outputs));
}

member compositions(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return REDUCE(.input = array_of_affine_maps(count), .custom = affine_composition(),
                  .segments = segments, .output = array_anywhere(AFFINE_MAP, outputs));
}

member minima(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return REDUCE(.input = fill_between(array_anywhere(VKP_F32, count), 1, 500),
                  .op = VKP_OP_ARGMIN, .segments = segments,
                  .output = array_anywhere(VKP_F32, outputs),
                  .positions = array_anywhere(VKP_U32, outputs));
}

member differing_bits(uint64_t count, vkp_segments segments, uint64_t outputs) {
    return BIT_COUNT(.input = array_anywhere(or_32_bits(VKP_U8), count),
                     .xor_with = array_anywhere(or_32_bits(VKP_U8), count), .segments = segments,
                     .total = array_anywhere(or_32_bits(VKP_U64), outputs));
}

void for_each_reduction(void (*add_members)(segmented_maker *make)) {
    static segmented_maker *const makers[] = {sums, compositions, minima, differing_bits};
    for (size_t k = 0; k < LENGTH(makers); k++) {
        test_note("with maker %zu", k);
        add_members(makers[k]);
        program_check();
        arrays_release();
    }
}

void add_by_width(segmented_maker *make, uint64_t count, uint64_t width) {
    /* One output too many, which must stay as it is. */
    program_add(make(count, (vkp_segments){.width = width}, (count + width - 1) / width + 1));
}

void add_boundary_widths(segmented_maker *make) {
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

void add_by_offsets(segmented_maker *make, uint64_t count, vkp_view offsets) {
    program_add(make(count, (vkp_segments){.offsets = offsets}, offsets.count));
}

void add_random_offsets(segmented_maker *make) {
    static const uint64_t shapes[][2] = {{0, 0},         {1, 0},         {5, 0},   {1, 1},
                                         {1, 70000},     {3, 300000},    {33, 33}, {1000, 100},
                                         {1000, 300000}, {70000, 100000}};
    for (size_t k = 0; k < LENGTH(shapes); k++)
        add_by_offsets(make, shapes[k][1], array_of_offsets(VKP_U32, shapes[k][0], shapes[k][1]));
}

void add_skewed_offsets(segmented_maker *make) {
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
    /* Elements after the last boundary belong to no segment. */
    add_by_offsets(make, LONG, ARRAY(VKP_U32, 0, 10001, 20000));
}

void add_device_counts(segmented_maker *make) {
    enum {
        COUNT = 40001,
        SEGMENTS = 300
    };
    static const int64_t segment_counts[] = {-1, 0, 1, 2, 170, SEGMENTS, SEGMENTS + 1};
    static const uint64_t widths[] = {3, 134, 9001};
    for (size_t k = 0; k < 2 * LENGTH(segment_counts); k++) {
        int64_t used = segment_counts[k / 2];
        vkp_segments segments = {.count = array_holding(VKP_I32, used)};
        uint64_t outputs = SEGMENTS;
        if (k % 2) {
            segments.width = widths[k / 2 % LENGTH(widths)];
            outputs = (COUNT - 1) / segments.width + 1;
        } else {
            segments.offsets = array_of_offsets(VKP_U32, SEGMENTS, COUNT);
            /* The offsets of the other segments are not read, so they may be anything. */
            for (int64_t s = used < 1 ? 0 : used + 1; s <= SEGMENTS; s++)
                view_set(segments.offsets, (uint64_t)s, unsigned_number(random_bits()));
        }
        member m = make(COUNT, segments, outputs);
        program_add(m);
        m = make(COUNT, segments, outputs);
        *member_count(&m) = array_holding(VKP_U32, k % 5 ? (int64_t)random_below(COUNT) : 0);
        program_add(m);
    }
}

void check_bad_offsets(segmented_maker *make, uint64_t count, vkp_view offsets,
                       uint64_t first_bad) {
    member m = make(count, (vkp_segments){.offsets = offsets}, offsets.count - 1);
    arrays_upload();
    assert_runs_with_fault(merger_of(&m, 1), (vkp_fault){VKP_ERROR_OFFSETS, 0, first_bad});
    assert_contains(vkp_last_error(), "offsets");
    for_each_segmented_output(m, array_download);
    arrays_verify("bad offsets");
}

void check_all_bad_offsets(segmented_maker *make) {
    check_bad_offsets(make, 10, ARRAY(VKP_U32, 0, 6, 4, 10), 1);
    check_bad_offsets(make, 10, ARRAY(VKP_U32, 0, 4, 11), 1);
    check_bad_offsets(make, 10, ARRAY(VKP_U32, 0, 4000000000, 10), 0);
    check_bad_offsets(make, 10, ARRAY(or_32_bits(VKP_I64), -1, 4, 10), 0);
    if (device_has(VKP_I64))
        check_bad_offsets(make, 10, ARRAY(VKP_I64, 0, 2, 0x1p32 + 4, 10), 1);

    vkp_view late = fill_sequence(array_new(VKP_U32, 50001), 0, 6);
    view_set(late, 45001, whole_number(5));
    check_bad_offsets(make, 300000, late, 45000);

    vkp_view wild = array_new(VKP_U32, 50001);
    fill_sequence(vkp_view_slice(wild, 0, 2), 1, -1);
    check_bad_offsets(make, 300000, wild, 0);

    /* Each of these is inside the input, but together they cover it hundreds of times. */
    vkp_view shuffled = fill_between(array_new(VKP_U32, 3000), 0, 300000);
    fill_sequence(vkp_view_slice(shuffled, 0, 2), 1, -1);
    check_bad_offsets(make, 300000, shuffled, 0);

    add_by_offsets(make, 10, ARRAY(VKP_U32, 0, 4, 10));
    program_check_merged();
}

void check_every_segmenting(segmented_maker *make) {
    static void (*const adders[])(segmented_maker *) = {add_boundary_widths, add_random_offsets,
                                                        add_skewed_offsets, add_device_counts};
    for (size_t k = 0; k < LENGTH(adders); k++) {
        test_note("with the segments of adder %zu", k);
        adders[k](make);
        program_check_merged();
        arrays_release();
    }
    test_note("with bad offsets");
    check_all_bad_offsets(make);
    check_bad_offsets(make, 10, ARRAY(VKP_U32, 1, 4, 10), 0);
    arrays_release();
}

void check_some_segmentings(segmented_maker *make) {
    static const uint64_t widths[] = {1, 5, 32, 100, 1000, 2049, 20001};
    for (size_t k = 0; k < LENGTH(widths); k++)
        add_by_width(make, 3000 + 2 * widths[k] + widths[k] / 2, widths[k]);
    add_by_offsets(make, 5000, array_of_offsets(VKP_U32, 3000, 5000));
    add_by_offsets(make, 70001, array_of_offsets(VKP_U32, 40, 70001));
    program_check_merged();
    arrays_release();
}
