/* Members that pass one array on through temporaries, where the merger may fuse or chain them.
 * Updates then change every size, width and k. */
#include "plans.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/reference/segments.h"
#include "support/samples.h"

enum {
    LONGEST = 150001,
    STAGES = 3,
    MAX_MEMBERS = 6
};

typedef struct pipeline {
    member members[MAX_MEMBERS];
    uint32_t length;
} pipeline;

/* t holds STAGES temporaries of n words. */
typedef pipeline pipeline_maker(const vkp_view *t, uint64_t n);

static vkp_view words(uint64_t count) {
    return array_new(VKP_U32, count);
}

static pipeline pipeline_of(const member *list, size_t count) {
    pipeline p = {.length = (uint32_t)count};
    assert_true(count <= MAX_MEMBERS);
    memcpy(p.members, list, count * sizeof *list);
    return p;
}

static void check_sizes(pipeline_maker *make) {
    static const uint64_t sizes[] = {FEW, LONGEST, 1, 3001, MANY, 700};
    vkp_merger *merger = test_merger(NULL);
    vkp_view temporaries[STAGES];
    for (size_t k = 0; k < STAGES; k++)
        temporaries[k] = temporary_of(merger, VKP_U32, LONGEST);
    uint64_t compiled = 0;
    for (size_t round = 0; round < 2 * LENGTH(sizes); round++) {
        uint64_t n = sizes[round % LENGTH(sizes)];
        test_note("in round %zu, with %zu elements", round, (size_t)n);
        vkp_view t[STAGES];
        for (size_t k = 0; k < STAGES; k++)
            t[k] = vkp_view_slice(temporaries[k], 0, n);
        pipeline p = make(t, n);
        for (uint32_t k = 0; k < p.length; k++)
            assert_ok(round ? member_set(merger, k, p.members[k])
                            : member_add(merger, p.members[k]));
        check_merger(merger, p.members, p.length);
        compiled = round ? compiled : test_compilations();
        assert_int_equal(test_compilations(), compiled);
    }
}

static pipeline rows(const vkp_view *t, uint64_t n) {
    vkp_segments segments = {.width = 1 + random_size(n - 1)};
    vkp_view tops = words(most_segments(&segments, n));
    return pipeline_of(
        MEMBERS(increment(words(n), t[0]),
                REDUCE(.input = t[0], .op = VKP_OP_MAX, .segments = segments, .output = tops),
                segment_mix(t[0], segments, tops, t[1]),
                SCAN(.input = t[1], .segments = segments, .output = t[2]),
                REDUCE(.input = t[2], .segments = {.width = segments.width, .columns = true},
                       .output = words(segments.width))));
}

TEST(rows_and_columns) {
    check_sizes(rows);
}

static pipeline groups(const vkp_view *t, uint64_t n) {
    vkp_view found = words(1);
    vkp_view written = words(1);
    return pipeline_of(
        MEMBERS(MAP(.input = words(n), .output = t[0], .fusion = {.map = x_modulo_four()}),
                RUNS(.keys = t[0], .lengths = t[1], .found = found),
                EXPAND(.counts = t[1], .count = found, .sources = t[2], .written = written),
                SEARCH(.keys = t[2], .key_count = written, .input = t[2], .lower = t[0]),
                increment(t[0], words(n))));
}

TEST(runs_expand_and_search) {
    check_sizes(groups);
}

TWIN(as_float, "float(x)", real_number(real_at(s->x, 0)))

static pipeline histogram(const vkp_view *t, uint64_t n) {
    return pipeline_of(MEMBERS(
        MAP(.input = words(n), .output = t[0], .fusion = {.map = x_modulo_four()}),
        SCATTER(.input = t[0], .index = x_plus_one(), .op = VKP_OP_SUM,
                .fusion = {.map = as_float()}, .output = array_new(VKP_F32, 5 + random_size(n)))));
}

TEST(a_float_histogram) {
    check_sizes(histogram);
}

static pipeline rankings(const vkp_view *t, uint64_t n) {
    vkp_segments segments = {.width = 1 + random_size(n - 1)};
    uint64_t k = 1 + random_size(segments.width - 1);
    return pipeline_of(MEMBERS(increment(words(n), t[0]),
                               TOP_K(.keys = t[0], .k = k, .segments = segments,
                                     .positions = words(k * most_segments(&segments, n))),
                               SORT(.keys = t[0], .segments = segments, .output = t[1]),
                               increment(t[1], words(n))));
}

TEST(top_k_and_a_segmented_sort) {
    check_sizes(rankings);
}

TEST(a_new_width_alone_can_undo_a_chain) {
    vkp_view between = words(1500);
    member list[] = {SORT(.keys = words(1500), .output = between, .segments.width = 64),
                     SORT(.keys = between, .output = words(1500), .segments.width = 128)};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    check_merger(merger, list, LENGTH(list));
    list[1].sort.segments.width = 1100;
    assert_ok(member_set(merger, 1, list[1]));
    check_merger(merger, list, LENGTH(list));
}

/* No stage has more arguments than this one. */
TEST(a_scan_of_rows_leads_a_kernel_with_all_its_views) {
    enum {
        COUNT = 5000,
        WIDTH = 10
    };
    static const char *const names[VKP_MAX_KERNEL_VIEWS] = {"a", "b", "c", "d", "e", "f", "g", "h",
                                                            "j", "k", "l", "m", "o", "p", "q", "r"};
    test_use_tuning(VKP_TUNING_ISOLATED_WORKGROUPS);
    vkp_kernel_desc copies = {
        .body =
            "b[i] = a[i]; c[i] = 1u; d[i] = 1u; e[i] = 1u; f[i] = 1u; g[i] = 1u; h[i] = 1u; j[i] = "
            "1u; k[i] = 1u; l[i] = 1u; m[i] = 1u; o[i] = 1u; p[i] = 1u; q[i] = 1u; r[i] = 1u;"};
    for (size_t k = 0; k < VKP_MAX_KERNEL_VIEWS; k++)
        copies.views[k] = (vkp_kernel_view){names[k], fill_sequence(words(COUNT), 1, 0),
                                            k == 0 ? VKP_READ : VKP_WRITE};
    vkp_view ones = copies.views[0].view;
    vkp_scan_desc scan = {
        .input = copies.views[1].view,
        .output = words(COUNT),
        .init = vkp_u32(7),
        .fusion.map = "x + p + q + r + s",
        .segments = {.width = WIDTH,
                     .operands = {{"p", ones}, {"q", ones}, {"r", ones}, {"s", ones}}}};
    vkp_merger *merger = test_merger(NULL);
    assert_ok(vkp_merger_add_kernel(merger, &copies));
    assert_ok(vkp_merger_add_scan(merger, &scan));
    arrays_upload();
    assert_ok(vkp_merger_run(merger));
    array_download(scan.output);
    assert_array(vkp_view_slice(scan.output, COUNT - WIDTH - 1, 3), 57, 12, 17);
}

RUN_TESTS(CASE(a_new_width_alone_can_undo_a_chain),
          CASE(a_scan_of_rows_leads_a_kernel_with_all_its_views), CASE(rows_and_columns),
          CASE(runs_expand_and_search), CASE(a_float_histogram), CASE(top_k_and_a_segmented_sort))
