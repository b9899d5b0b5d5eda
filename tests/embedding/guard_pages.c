/* No shader reads or writes outside its views, whatever the data says. */
#include "fixtures/guarded.h"
#include "fixtures/workload.h"
#include "support/expressions.h"

#include <inttypes.h>

static const char *const PLACEMENT_NAMES[] = {"before", "after", "between"};

static vkp_result run_guarded_as(vkp_merger_desc desc, const member *members, size_t count) {
    vkp_merger *merger = NULL;
    assert_ok(vkp_merger_create(test_context(), &desc, &merger));
    for (size_t k = 0; k < count; k++)
        assert_ok(member_add(merger, members[k]));
    guarded_use_scratch(merger);
    guarded_upload();
    vkp_result result = vkp_merger_run(merger);
    vkp_merger_destroy(merger);
    return result;
}

static vkp_result run_guarded(const member *members, size_t count) {
    return run_guarded_as((vkp_merger_desc){0}, members, count);
}

static void check_guarded(const member *members, size_t count, vkp_result expected) {
    assert_error(run_guarded(members, count), expected, "");
    for (size_t k = 0; k < count; k++)
        member_reference(members[k]);
    guarded_verify();
}

static void check_workload(workload_desc desc, bool separate) {
    desc.new_array = guarded_array;
    const workload *work = workload_create(desc);
    assert_ok(run_guarded_as((vkp_merger_desc){.separate = separate}, work->members, work->length));
    workload_expect(work);
    guarded_verify();
}

static vkp_view guarded_number(vkp_type type, int64_t value) {
    return fill_sequence(guarded_array(type, 1), value, 0);
}

TEST(the_guards_notice_a_view_that_is_off_by_one) {
    for (placement where = GUARD_BEFORE; where <= GUARD_BETWEEN; where++) {
        guarded_start(where);
        vkp_view input = guarded_array(VKP_U32, 101);
        input.offset += where == GUARD_BEFORE ? -sizeof(uint32_t) : sizeof(uint32_t);
        member sum = REDUCE(.input = input, .output = guarded_array(VKP_U32, 1));
        assert_ok(run_guarded(&sum, 1));
        assert_true(guarded_take_touches() > 0);
    }
}

static void check_sizes(vkp_type type) {
    /* Odd sizes leave every remainder of a wide load. The last spans several workgroups. */
    const uint64_t sizes[] = {0, 1, 2, 3, 7, 61, 64, 1021, 4098, 70001};
    for (size_t k = 0; k < LENGTH(sizes); k++)
        for (placement where = GUARD_BEFORE; where <= GUARD_BETWEEN; where++) {
            if (where == GUARD_BETWEEN && sizes[k] != 61)
                continue;
            test_note("%" PRIu64 " of %s, guard %s", sizes[k], vkp_type_name(type),
                      PLACEMENT_NAMES[where]);
            guarded_start(where);
            /* Small sizes merge into other shaders than large ones, each slow to compile. */
            check_workload((workload_desc){.size = sizes[k], .type = type}, !test_is_exhaustive());
        }
}

TEST(words_stay_within_their_views) {
    check_sizes(VKP_U32);
    if (test_is_exhaustive())
        check_sizes(VKP_U64);
}

TEST(bytes_stay_within_their_views) {
    check_sizes(VKP_U8);
    if (test_is_exhaustive())
        check_sizes(VKP_I16);
}

TEST(the_gpu_policy_stays_within_views) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    check_sizes(VKP_U32);
    if (test_is_exhaustive())
        check_sizes(VKP_U8);
}

TEST(merged_members_stay_within_their_views) {
    for (placement where = GUARD_BEFORE; where <= GUARD_AFTER; where++) {
        guarded_start(where);
        check_workload((workload_desc){.size = 70001}, false);
    }
}

TEST(device_counts_are_clamped) {
    const int64_t counts[] = {20012,     20011,     4999,      0,        -1,
                              INT32_MAX, 1LL << 32, INT64_MAX, INT64_MIN};
    const vkp_type types[] = {VKP_U32, VKP_I32, VKP_U64, VKP_I64};
    for (size_t k = 0; k < LENGTH(counts); k++)
        for (size_t t = 0; t < LENGTH(types); t++) {
            test_note("count %" PRId64 " as %s", counts[k], vkp_type_name(types[t]));
            guarded_start(GUARD_AFTER);
            check_workload(
                (workload_desc){.size = 20011, .count = guarded_number(types[t], counts[k])},
                false);
        }
}

/* Mostly just outside, at either end; some that wrap to inside when scaled or cut to 32 bits. */
static vkp_view wild_indices(vkp_type type, uint64_t count, int64_t limit) {
    const int64_t wild[] = {limit,     -1,        INT32_MAX, INT32_MIN, 1LL << 30,
                            1LL << 32, 1LL << 62, INT64_MAX, INT64_MIN};
    vkp_view indices = fill_between(guarded_array(type, count), -limit, 2 * limit);
    for (uint64_t k = 0; k < LENGTH(wild); k++)
        view_set(indices, count - 1 - k, whole_number(wild[k]));
    return indices;
}

static void check_wild_indices(vkp_type index_type, int64_t limit) {
    enum {
        COUNT = 1021
    };
    const uint64_t size = (uint64_t)limit;
    const vkp_type record = VKP_BYTES(20);
    vkp_view indices = wild_indices(index_type, COUNT, limit);
    vkp_view table = guarded_array(VKP_U32, size);
    vkp_view values = guarded_array(VKP_U32, COUNT);
    member members[] = {
        GATHER(.input = table, .indices = indices, .output = guarded_array(VKP_U32, COUNT)),
        GATHER(.input = guarded_array(record, size), .indices = indices, .fill = vkp_u32(7),
               .output = guarded_array(record, COUNT)),
        REDUCE(.input = table, .fusion.indices = indices, .output = guarded_array(VKP_U32, 1)),
        SCATTER(.input = values, .indices = indices, .output = guarded_array(VKP_U32, size)),
        SCATTER(.input = values, .indices = indices, .op = VKP_OP_SUM,
                .output = guarded_array(VKP_U32, size))};
    check_guarded(members, LENGTH(members), VKP_ERROR_INDEX);
}

TEST(wild_indices_are_never_followed) {
    const vkp_type types[] = {VKP_U32, VKP_I64};
    const int64_t limits[] = {0, 1, 333, 9001};
    for (size_t t = 0; t < LENGTH(types); t++)
        for (size_t k = 0; k < LENGTH(limits); k++)
            for (placement where = GUARD_BEFORE; where <= GUARD_AFTER; where++) {
                test_note("%s indices into %" PRId64 ", guard %s", vkp_type_name(types[t]),
                          limits[k], PLACEMENT_NAMES[where]);
                guarded_start(where);
                check_wild_indices(types[t], limits[k]);
            }
}

TEST(the_three_pass_gather_follows_no_wild_index) {
    enum {
        COUNT = 70001
    };
    test_use_tuning(VKP_TUNING_GPU_POLICY | VKP_TUNING_SMALL_WINDOWS);
    for (placement where = GUARD_BEFORE; where <= GUARD_AFTER; where++) {
        guarded_start(where);
        member gather = GATHER(.input = guarded_array(VKP_U32, COUNT),
                               .indices = wild_indices(VKP_U32, COUNT, COUNT),
                               .output = guarded_array(VKP_U32, COUNT));
        check_guarded(&gather, 1, VKP_ERROR_INDEX);
    }
}

TEST(a_kernel_and_a_unique_scatter_touch_nothing_at_a_wild_index) {
    enum {
        COUNT = 1021,
        SIZE = 333
    };
    for (placement where = GUARD_BEFORE; where <= GUARD_AFTER; where++) {
        guarded_start(where);
        vkp_view indices = wild_indices(VKP_I64, COUNT, SIZE);
        vkp_view written = guarded_array(VKP_U32, SIZE);
        vkp_view scattered = guarded_array(VKP_U32, SIZE);
        member members[] = {KERNEL(.body = "to[at[i]] = from[at[i]];",
                                   .views = {{"at", indices, VKP_READ},
                                             {"from", guarded_array(VKP_U32, SIZE), VKP_READ},
                                             {"to", written, VKP_WRITE}}),
                            /* The promise is false, which may spoil the output but nothing else. */
                            SCATTER(.input = guarded_array(VKP_U32, COUNT), .indices = indices,
                                    .unique = true, .output = scattered)};
        assert_error(run_guarded(members, LENGTH(members)), VKP_ERROR_INDEX, "");
        guarded_download(written);
        guarded_download(scattered);
        guarded_verify();
    }
}

static void check_members_with_segments(uint64_t n, vkp_segments segments, uint64_t rows,
                                        vkp_result expected) {
    vkp_view input = guarded_array(VKP_U32, n);
    member members[] = {
        REDUCE(.input = input, .segments = segments, .output = guarded_array(VKP_U32, rows)),
        segment_mix(input, segments, guarded_array(VKP_U32, rows), guarded_array(VKP_U32, n)),
        SCAN(.input = input, .segments = segments, .output = guarded_array(VKP_U32, n)),
        SORT(.keys = input, .segments = segments, .output = guarded_array(VKP_U32, n),
             .positions = guarded_array(VKP_U32, n)),
        TOP_K(.keys = input, .k = 3, .segments = segments,
              .output = guarded_array(VKP_U32, 3 * rows),
              .positions = guarded_array(VKP_U32, 3 * rows))};
    if (expected == VKP_OK) {
        check_guarded(members, LENGTH(members), VKP_OK);
        return;
    }
    assert_error(run_guarded(members, LENGTH(members)), expected, "");
    for (size_t k = 0; k < LENGTH(members); k++)
        for_each_segmented_output(members[k], guarded_download);
    guarded_verify();
}

static void check_wild_offsets(vkp_view offsets, uint64_t size) {
    vkp_view input = guarded_array(VKP_U32, size);
    vkp_view sums = guarded_array(VKP_U32, offsets.count - 1);
    vkp_view bits = guarded_array(VKP_U64, offsets.count - 1);
    member members[] = {REDUCE(.input = input, .segments.offsets = offsets, .output = sums),
                        BIT_COUNT(.input = input, .segments.offsets = offsets, .total = bits)};
    assert_error(run_guarded(members, LENGTH(members)), VKP_ERROR_OFFSETS, "");
    guarded_download(sums);
    guarded_download(bits);
    guarded_verify();
    check_members_with_segments(size, (vkp_segments){.offsets = offsets}, offsets.count - 1,
                                VKP_ERROR_OFFSETS);
}

TEST(wild_offsets_are_never_followed) {
    enum {
        SIZE = 200003,
        BOUNDARIES = 41
    };
    const int64_t wild[] = {SIZE + 1, -1, 1LL << 32, INT64_MAX, INT64_MIN};
    const uint64_t positions[] = {0, BOUNDARIES / 2, BOUNDARIES - 1};
    for (placement where = GUARD_BEFORE; where <= GUARD_AFTER; where++) {
        for (size_t k = 0; k < LENGTH(wild) * LENGTH(positions); k++) {
            int64_t value = wild[k % LENGTH(wild)];
            uint64_t position = positions[k / LENGTH(wild)];
            test_note("offset %" PRIu64 " is %" PRId64, position, value);
            guarded_start(where);
            vkp_view offsets =
                fill_sequence(guarded_array(VKP_I64, BOUNDARIES), 0, SIZE / BOUNDARIES);
            view_set(offsets, position, whole_number(value));
            check_wild_offsets(offsets, SIZE);
        }
        for (int64_t reach = 1; reach <= 4; reach++) {
            test_note("random offsets up to %" PRId64 " times the size", reach);
            guarded_start(where);
            check_wild_offsets(fill_between(guarded_array(VKP_I64, 3000), 0, reach * SIZE), SIZE);
        }
    }
}

TEST(an_overflowing_select_stops_at_its_capacity) {
    const uint64_t capacities[] = {0, 1, 4999};
    for (size_t k = 0; k < LENGTH(capacities); k++) {
        guarded_start(GUARD_AFTER);
        member select = SELECT(.input = guarded_array(VKP_U32, 70001),
                               .flags = fill_between(guarded_array(VKP_U32, 70001), 0, 3),
                               .output = guarded_array(VKP_U32, capacities[k]),
                               .positions = guarded_array(VKP_U32, capacities[k]));
        check_guarded(&select, 1, VKP_ERROR_CAPACITY);
    }
}

TEST(segments_stay_within_their_views) {
    const uint64_t shapes[][2] = {{7, 3}, {1021, 61}, {70001, 3}, {70001, 1000}, {70001, 30001}};
    for (size_t k = 0; k < 2 * LENGTH(shapes); k++) {
        uint64_t n = shapes[k / 2][0], width = shapes[k / 2][1], rows = (n - 1) / width + 1;
        test_note("rows of %" PRIu64 " in %" PRIu64, width, n);
        guarded_start(k % 2 ? GUARD_AFTER : GUARD_BEFORE);
        check_members_with_segments(n, (vkp_segments){.width = width}, rows, VKP_OK);
        guarded_start(k % 2 ? GUARD_AFTER : GUARD_BEFORE);
        vkp_view offsets = fill_sequence(guarded_array(VKP_I64, rows + 1), 0, (int64_t)width);
        view_set(offsets, rows, unsigned_number(n));
        check_members_with_segments(
            n, (vkp_segments){.offsets = offsets, .count = guarded_number(VKP_I32, INT32_MAX)},
            rows, VKP_OK);
        guarded_start(k % 2 ? GUARD_AFTER : GUARD_BEFORE);
        vkp_view input = guarded_array(VKP_U32, n);
        member matrices[] = {REDUCE(.input = input,
                                    .segments = {.width = width - 1, .pitch = width},
                                    .output = guarded_array(VKP_U32, rows)),
                             REDUCE(.input = input, .segments = {.width = width, .columns = true},
                                    .output = guarded_array(VKP_U32, width))};
        check_guarded(matrices, LENGTH(matrices), VKP_OK);
    }
}

TEST(searches_runs_and_expansions_stay_within_their_views) {
    const uint64_t sizes[] = {0, 1, 61, 4098, 70001};
    for (size_t k = 0; k < 2 * LENGTH(sizes); k++) {
        uint64_t n = sizes[k / 2];
        test_note("with %" PRIu64 " elements", n);
        guarded_start(k % 2 ? GUARD_AFTER : GUARD_BEFORE);
        vkp_view small = fill_between(guarded_array(VKP_I32, n), -1, 3);
        vkp_view cells = fill_between(guarded_array(VKP_F32, n), 1, 9);
        member members[] = {
            /* This one overflows at any size. */
            EXPAND(.counts = guarded_number(VKP_I32, INT32_MAX),
                   .ranks = guarded_array(VKP_U32, n)),
            EXPAND(.input = cells, .counts = small, .output = guarded_array(VKP_F32, n),
                   .sources = guarded_array(VKP_U32, n)),
            RUNS(.keys = small, .output = guarded_array(VKP_I32, n / 2),
                 .lengths = guarded_array(VKP_U32, n / 2),
                 .offsets = guarded_array(VKP_U32, n / 2 + 1)),
            SEARCH(.keys = fill_sequence(guarded_array(VKP_I32, n), 0, 30000),
                   .key_count = guarded_number(VKP_I32, INT32_MAX),
                   .input = guarded_array(VKP_I32, n), .lower = guarded_array(VKP_U32, n),
                   .upper = guarded_array(VKP_U32, n)),
            SCATTER(.input = cells, .indices = small, .op = VKP_OP_SUM,
                    .output = guarded_array(VKP_F32, 3))};
        check_guarded(members, LENGTH(members), VKP_ERROR_CAPACITY);
    }
}

TEST(a_search_of_unsorted_keys_stays_within_them) {
    for (placement where = GUARD_BEFORE; where <= GUARD_AFTER; where++) {
        guarded_start(where);
        member m =
            SEARCH(.keys = guarded_array(VKP_I32, 70001), .input = guarded_array(VKP_I32, 70001),
                   .lower = guarded_array(VKP_U32, 70001), .upper = guarded_array(VKP_U32, 70001));
        assert_ok(run_guarded(&m, 1));
        guarded_download(m.search.lower);
        guarded_download(m.search.upper);
        guarded_verify();
    }
}

RUN_TESTS(GUARDED_CASE(the_guards_notice_a_view_that_is_off_by_one),
          GUARDED_CASE(words_stay_within_their_views), GUARDED_CASE(bytes_stay_within_their_views),

          GUARDED_CASE(the_gpu_policy_stays_within_views),
          GUARDED_CASE(merged_members_stay_within_their_views),
          GUARDED_CASE(device_counts_are_clamped), GUARDED_CASE(wild_indices_are_never_followed),
          GUARDED_CASE(the_three_pass_gather_follows_no_wild_index),
          GUARDED_CASE(a_kernel_and_a_unique_scatter_touch_nothing_at_a_wild_index),
          GUARDED_CASE(wild_offsets_are_never_followed),
          GUARDED_CASE(segments_stay_within_their_views),
          GUARDED_CASE(searches_runs_and_expansions_stay_within_their_views),
          GUARDED_CASE(a_search_of_unsorted_keys_stays_within_them),
          GUARDED_CASE(an_overflowing_select_stops_at_its_capacity))
