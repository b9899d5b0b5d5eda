/* Which members share a pass, and what explain says of those that do not. Nothing here runs. */
#include "plans.h"
#include "support/expressions.h"

static vkp_view words(void) {
    return unbacked(VKP_U32, VAST);
}

static member sum(vkp_view input) {
    return REDUCE(.input = input, .output = unbacked(input.type, 1));
}

static member scan(vkp_view input) {
    return SCAN(.input = input, .output = words());
}

static void assert_one_pass(const member *list, size_t count) {
    vkp_merger *merger = merger_of(list, count);
    assert_dispatches(merger, 1);
    assert_explains(merger, ": fused: member 0 (");
    assert_never_explains(merger, "not fused");
    assert_never_explains(merger, "chained");
    uint32_t joined = 1;
    for (const char *at = explanation(merger); (at = strstr(at, " + member ")); at++)
        joined++;
    assert_int_equal(joined, count);
}

static void assert_not_fused(const member *list, size_t count, const char *reason) {
    vkp_merger *merger = merger_of(list, count);
    assert_never_explains(merger, ": fused: ");
    assert_explains(merger, reason);
}

TEST(statistics_of_one_array_share_its_reads) {
    vkp_view x = unbacked(VKP_F32, VAST);
    const member list[] = {
        sum(x), REDUCE(.input = x, .op = VKP_OP_MIN, .output = unbacked(VKP_F32, 1)),
        REDUCE(.input = x, .op = VKP_OP_MAX, .output = unbacked(VKP_F32, 1)),
        REDUCE(.input = x, .fusion.map = "x * x", .output = unbacked(VKP_F32, 1))};
    assert_one_pass(list, LENGTH(list));
    assert_int_equal(merger_info(merger_of(list, LENGTH(list))).workgroups,
                     merger_info(merger_of(list, 1)).workgroups);
}

TEST(each_producer_feeds_each_consumer) {
    vkp_view t = words();
    const member producers[] = {
        increment(words(), t), MAP(.input = words(), .fusion.indices = words(), .output = t),
        GATHER(.input = unbacked(VKP_U32, 1000), .indices = words(), .output = t),
        BIT_COUNT(.input = words(), .output = t), add_next(unbacked(VKP_U32, VAST + 1), t)};
    const member consumers[] = {
        increment(t, words()),
        sum(t),
        REDUCE(.input = words(), .fusion.indices = t, .output = unbacked(VKP_U32, 1)),
        BIT_COUNT(.input = t, .total = unbacked(VKP_U64, 1)),
        BIT_COUNT(.input = words(), .xor_with = t, .output = words()),
        scan(t),
        SELECT(.input = t, .where = x_is_odd(), .output = words()),
        SELECT(.input = words(), .flags = t, .output = words()),
        blend_kernel(t, words(), vkp_u32(1))};
    for (size_t p = 0; p < LENGTH(producers); p++) {
        for (size_t c = 0; c < LENGTH(consumers); c++) {
            test_note("producer %zu, consumer %zu", p, c);
            assert_one_pass(MEMBERS(producers[p], consumers[c]));
        }
    }
}

TEST(explain_names_the_members_of_a_pass) {
    vkp_view t = words();
    member list[] = {increment(words(), t), sum(t)};
    list[1].reduce.name = "norm";
    assert_explains(merger_of(list, 2), "fused: member 0 (map) + member 1 (reduce \"norm\"), size");
}

TEST(separate_members_never_fuse) {
    vkp_view t = words();
    vkp_merger *merger = test_merger(&(vkp_merger_desc){.separate = true});
    add_all(merger, MEMBERS(increment(words(), t), sum(t)));
    assert_dispatches(merger, 2);
    assert_never_explains(merger, "fused");
}

TEST(views_that_overlap_in_part_do_not_fuse) {
    vkp_view all = unbacked(VKP_U32, UINT64_C(2) * VAST);
    vkp_view t = vkp_view_slice(all, 0, VAST);
    vkp_view every_other = t;
    every_other.stride = 8;
    vkp_view as_floats = t;
    as_floats.type = VKP_F32;
    const vkp_view others[] = {vkp_view_slice(all, 1, VAST), every_other, as_floats};
    const char *reason = "not fused: member 1 (map) with member 0 (map): one needs more than";
    for (size_t k = 0; k < LENGTH(others); k++) {
        test_note("view %zu", k);
        vkp_view shared = words();
        const member other_writer = MAP(.input = shared, .output = others[k]);
        assert_not_fused(MEMBERS(increment(shared, t), MAP(.input = others[k], .output = words())),
                         reason);
        assert_not_fused(MEMBERS(increment(shared, t), other_writer), reason);
        assert_not_fused(MEMBERS(increment(t, shared), other_writer), reason);
    }
}

TEST(a_member_that_needs_other_elements_does_not_fuse) {
    vkp_view t = words();
    vkp_view first = vkp_view_slice(t, 0, 1);
    member counted = increment(t, words());
    counted.map.count = first;
    const member consumers[] = {
        GATHER(.input = t, .indices = t, .output = words(), .single_pass = true),
        MAP(.input = t, .fusion.indices = words(), .output = words()),
        shift(t, vkp_value_from(first), words()), add_next(t, words())};
    for (size_t k = 0; k < LENGTH(consumers); k++)
        assert_not_fused(MEMBERS(increment(words(), t), consumers[k]), "more than element i");
    assert_not_fused(MEMBERS(increment(words(), t), counted), "lengths or counts differ");
}

TEST(a_result_is_not_ready_within_its_pass) {
    vkp_view x = words();
    member total = sum(x);
    assert_not_fused(MEMBERS(total, shift(x, vkp_value_from(total.reduce.output), words())),
                     "more than element i");
}

TEST(lengths_and_counts_must_be_the_same) {
    vkp_view t = words();
    member list[] = {increment(words(), t), sum(vkp_view_slice(t, 0, VAST - 1))};
    assert_not_fused(list, 2, "lengths or counts differ");
    list[1] = sum(t);
    list[0].map.count = unbacked(VKP_U32, 1);
    assert_not_fused(list, 2, "lengths or counts differ");
    list[1].reduce.count = unbacked(VKP_U32, 1);
    assert_not_fused(list, 2, "lengths or counts differ");
    list[1].reduce.count = list[0].map.count;
    assert_one_pass(list, 2);
}

TEST(a_scan_ends_its_pass_and_lets_nothing_work_in_place) {
    vkp_view x = words();
    vkp_view t = words();
    member first = scan(x);
    assert_not_fused(MEMBERS(first, sum(first.scan.output)), "ends its pass");
    assert_not_fused(MEMBERS(sum(x), scan(x)), "shares it with no reduction");
    assert_not_fused(MEMBERS(increment(x, x), scan(x)), "in place");
    assert_not_fused(MEMBERS(blend_kernel(t, x, vkp_u32(1)), scan(x)), "in place");
    assert_not_fused(MEMBERS(increment(x, t), SCAN(.input = t, .output = t)), "not fused");
    assert_not_fused(MEMBERS(increment(x, t), SCAN(.input = t, .output = x)), "not fused");
}

TEST(folds_that_would_add_in_another_order_do_not_fuse) {
    vkp_view x = unbacked(AFFINE_MAP, VAST);
    assert_not_fused(MEMBERS(sum(x), REDUCE(.input = x, .custom = affine_composition(),
                                            .output = unbacked(AFFINE_MAP, 1))),
                     "only one operator commutes");
}

TEST(sorts_and_segments_run_alone) {
    vkp_view t = words();
    const member consumers[] = {SORT(.keys = t, .output = words()),
                                REDUCE(.input = t, .segments.width = 100, .output = words())};
    for (size_t k = 0; k < LENGTH(consumers); k++)
        assert_not_fused(MEMBERS(increment(words(), t), consumers[k]), "one by one");
}

TEST(members_fuse_past_another_unless_it_must_run_between) {
    vkp_view t = words();
    vkp_view u = words();
    const member producer = increment(words(), t);
    const member consumer = blend_kernel(t, u, vkp_u32(1));
    const member bystanders[] = {SORT(.keys = words(), .output = words()),
                                 SORT(.keys = t, .output = words()),
                                 SORT(.keys = words(), .output = u)};
    for (size_t k = 0; k < LENGTH(bystanders); k++)
        assert_explains(merger_of(MEMBERS(producer, bystanders[k], consumer)),
                        "fused: member 0 (map) + member 2 (kernel)");
    assert_not_fused(MEMBERS(producer, SORT(.keys = t, .output = u), consumer),
                     "member 2 (kernel) with member 0 (map): another member must run between");
}

TEST(a_long_pipeline_is_cut_into_full_passes) {
    vkp_merger *merger = test_merger(NULL);
    vkp_view x = words();
    for (int k = 0; k < 24; k++)
        assert_ok(member_add(merger, increment(x, x)));
    assert_dispatches(merger, 3);
    assert_explains(merger, "as many members or views as it can hold");
}

typedef struct kernel_text {
    const char *body;
    const char *helpers;
} kernel_text;

static bool feeds_a_sum(kernel_text text) {
    vkp_view v = words();
    test_note("%s", text.body);
    vkp_merger *merger =
        merger_of(MEMBERS(KERNEL(.body = text.body, .helpers = text.helpers,
                                 .views = {{"v", v, VKP_READ_WRITE}, {"u", words(), VKP_READ}}),
                          sum(v)));
    return merger_info(merger).dispatches == 1;
}

TEST(a_kernel_that_writes_only_element_i_is_a_producer) {
    static const kernel_text texts[] = {
        {"v[i] = u[i];", NULL},
        {"v [ i ] += u[n - 1 - i]; // not v[i + 1]", NULL},
        {"/* i++ */ if (i >= 1 && i <= 9 && i != 5 && i == i) v[i]++;", NULL},
        {"if (i + 1 == v.length()) return; v[i] = u[i + 1];", NULL},
        {"v[i] = twice(i);", "uint twice(int64_t i) { i *= 2; return u[i % u.length()]; }"}};
    for (size_t k = 0; k < LENGTH(texts); k++)
        if (!feeds_a_sum(texts[k]))
            test_fail("the kernel was not fused");
}

TEST(a_kernel_that_may_touch_another_element_is_none) {
    static const kernel_text texts[] = {
        {"v[i + 1] = 1u;", NULL},
        {"v[i] = 1u; v[0] = 2u;", NULL},
        {"v[i] = v[i ^ 1];", NULL},
        {"v[u[i]] = 1u;", NULL},
        {"v[i++] = 1u;", NULL},
        {"i ^= 1; v[i] = 1u;", NULL},
        {"i = n - 1 - i; v[i] = 1u;", NULL},
        {"((i)) >>= 1; v[i] = 1u;", NULL},
        {"--(i); v[i] = 1u;", NULL},
        {"i /* a comment */ --; v[i] = 1u;", NULL},
        {"i.x = 0; v[i] = 1u;", NULL},
        {"for (int i = 0; i < 2; i += 1) v[i] = 1u;", NULL},
        {"{ uint i, low; umulExtended(u[0], 2u, i, low); v[i] = 1u; }", NULL},
        {"{ uint i; uaddCarry(u[0], 2u, i); v[i] = 1u; }", NULL},
        {"{ int i; frexp(float(u[0]), i); v[i] = 1u; }", NULL},
        {"i +\\\n= 1; v[i] = 1u;", NULL},
        {"\n#define i 0\nv[i] = 1u;", NULL},
        {"v[i] = 1u; SPILL;", "#define SPILL v[i + 1] = 2u"},
        {"STEP; v[i] = 1u;", "#define STEP i++"},
        {"v[i] = 1u; spill(i + 1);", "void spill(int64_t i) { v[i] = 2u; }"},
        {"advance(i); v[i] = 1u;", "void advance(inout int64_t k) { k++; }"},
        {"rewind(i); v[i] = 1u;", "void rewind(out int64_t k) { k = 0; }"}};
    for (size_t k = 0; k < LENGTH(texts); k++)
        if (feeds_a_sum(texts[k]))
            test_fail("the kernel was fused");
}

TEST(a_kernel_needs_its_own_element_in_each_view_that_it_walks) {
    vkp_view t = words();
    member kernels[] = {blend_kernel(unbacked(VKP_U32, VAST - 1), t, vkp_u32(1)),
                        blend_kernel(t, t, vkp_u32(1)), workgroup_numbering_kernel(t)};
    for (size_t k = 0; k < LENGTH(kernels); k++) {
        kernels[k].kernel.size = VAST;
        assert_not_fused(MEMBERS(kernels[k], sum(t)), "one by one");
    }
}

RUN_TESTS(CASE(statistics_of_one_array_share_its_reads), CASE(each_producer_feeds_each_consumer),
          CASE(explain_names_the_members_of_a_pass), CASE(separate_members_never_fuse),
          CASE(views_that_overlap_in_part_do_not_fuse),
          CASE(a_member_that_needs_other_elements_does_not_fuse),
          CASE(a_result_is_not_ready_within_its_pass), CASE(lengths_and_counts_must_be_the_same),
          CASE(a_scan_ends_its_pass_and_lets_nothing_work_in_place),
          CASE(folds_that_would_add_in_another_order_do_not_fuse),
          CASE(sorts_and_segments_run_alone),
          CASE(members_fuse_past_another_unless_it_must_run_between),
          CASE(a_long_pipeline_is_cut_into_full_passes),
          CASE(a_kernel_that_writes_only_element_i_is_a_producer),
          CASE(a_kernel_that_may_touch_another_element_is_none),
          CASE(a_kernel_needs_its_own_element_in_each_view_that_it_walks))
