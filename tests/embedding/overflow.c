/* Sizes whose arithmetic would wrap around 64 or 32 bits are refused, or computed exactly. The
 * huge members are never run, so their views may claim memory that does not exist. */
#include "fixtures/workload.h"
#include "support/samples.h"

#define FAR_ADDRESS (UINT64_C(1) << 52)

/* Packed elements at an address that no earlier call gave. */
static vkp_view imagined(vkp_type type, uint64_t count) {
    static uint64_t calls;
    return vkp_view_at(++calls * FAR_ADDRESS, type, count);
}

static member sum_of(vkp_view input) {
    return REDUCE(.input = input, .output = imagined(VKP_U32, 1));
}

static void assert_view_is_refused(vkp_view view, int line) {
    vkp_result result = member_add(test_merger(NULL), sum_of(view));
    vkp_result expected = result == VKP_ERROR_LIMIT ? result : VKP_ERROR_VIEW;
    assert_result_at(result, expected, "input", __FILE__, line);
}
#define assert_bad_view(...) assert_view_is_refused(__VA_ARGS__, __LINE__)

TEST(views_whose_end_wraps_around_are_refused) {
    const vkp_view small = imagined(VKP_U32, 16);
    const uint64_t base = small.base;
    assert_bad_view(imagined(VKP_U32, (UINT64_C(1) << 62) + 1));
    assert_bad_view(imagined(VKP_U32, UINT64_MAX));
    assert_bad_view(vkp_view_at(UINT64_MAX - 7, VKP_U32, 4));
    assert_bad_view((vkp_view){base, 64, .count = (UINT64_C(1) << 62) + 1, .type = VKP_U32});
    assert_bad_view((vkp_view){base, 64, .offset = UINT64_MAX - 3, .count = 2, .type = VKP_U32});
    assert_bad_view((vkp_view){base, UINT64_MAX, .offset = -base, .count = 2, .type = VKP_U32});
    assert_bad_view(
        (vkp_view){base, 64, .count = (UINT64_C(1) << 33) + 1, .stride = 1U << 31, VKP_U32});
    assert_bad_view((vkp_view){base, 64, .count = 3, .stride = 1U << 31, VKP_U32});
    assert_bad_view(vkp_view_slice(small, UINT64_C(1) << 62, 1));
    assert_bad_view(vkp_view_slice(small, UINT64_MAX, 2));
    assert_bad_view(vkp_view_slice(small, 2, UINT64_MAX));
    assert_bad_view(vkp_view_slice(vkp_view_slice(small, 17, 1), 0, 1));
    assert_bad_view(vkp_view_field(imagined(VKP_BYTES(8), 4), VKP_U32, UINT32_MAX - 3));
    assert_ok(member_add(test_merger(NULL), sum_of(vkp_view_slice(small, 16, 0))));
}

TEST(counts_past_the_stated_limits_are_refused) {
    assert_refused(sum_of(imagined(VKP_U32, VKP_MAX_COUNT + 1)), VKP_ERROR_LIMIT, "input");
    vkp_view keys = imagined(VKP_U32, VKP_MAX_SORT_COUNT + 1);
    assert_refused(SORT(.keys = keys, .output = keys), VKP_ERROR_LIMIT, "sort");
    assert_refused(KERNEL(.body = "", .size = UINT64_MAX), VKP_ERROR_LIMIT, "size");
    assert_refused(KERNEL(.body = "", .size = 1, .per_workgroup = true, .shared_words = 1U << 30),
                   VKP_ERROR_LIMIT, "shared");
    assert_refused(KERNEL(.body = "", .size = 1, .workgroup_size = 1U << 31), VKP_ERROR_LIMIT,
                   "workgroup");
}

TEST(positions_that_would_not_fit_32_bits_are_refused) {
    skip_without(VKP_U64);
    vkp_view input = imagined(VKP_U32, (UINT64_C(1) << 32) + 1);
    assert_refused(REDUCE(.input = input, .op = VKP_OP_ARGMAX, .positions = imagined(VKP_U32, 1)),
                   VKP_ERROR_TYPE, "positions");
    assert_refused(SELECT(.flags = input, .positions = imagined(VKP_U32, 10)), VKP_ERROR_TYPE,
                   "positions");
}

static vkp_merger_info info_of(member m) {
    return merger_info(merger_of(&m, 1));
}

TEST(plans_for_huge_members_do_not_wrap) {
    const bool is_wide = device_has(VKP_U64);
    const uint64_t count = is_wide ? (UINT64_C(1) << 33) + 1 : VKP_MAX_COUNT_WITHOUT_INT64;
    vkp_merger_info smaller = info_of(sum_of(imagined(VKP_U32, count / 8)));
    vkp_merger_info huge = info_of(sum_of(imagined(VKP_U32, count)));
    assert_int_equal(huge.total_size, count);
    assert_true(huge.workgroups >= smaller.workgroups);

    vkp_view keys = imagined(or_32_bits(VKP_U64), is_wide ? VKP_MAX_SORT_COUNT : count);
    assert_true(info_of(SORT(.keys = keys, .output = keys)).scratch_size >= keys.size);
    member scatter =
        SCATTER(.input = imagined(VKP_U32, 10), .indices = imagined(or_32_bits(VKP_U64), 10),
                .output = imagined(VKP_U32, count));
    assert_true(info_of(scatter).scratch_size >= 4 * count);
}

TEST(a_segment_width_near_the_top_of_the_range_is_one_segment) {
    check(REDUCE(.input = array_new(VKP_U32, 1000), .segments.width = UINT64_MAX - 1,
                 .output = array_new(VKP_U32, 1)));
}

TEST(buffer_sizes_and_ranges_do_not_wrap) {
    vkp_buffer *buffer = NULL;
    const uint64_t sizes[] = {UINT64_MAX, UINT64_MAX - 14, UINT64_C(1) << 63};
    for (size_t k = 0; k < LENGTH(sizes); k++)
        assert_error(
            vkp_buffer_create(test_context(), &(vkp_buffer_desc){.size = sizes[k]}, &buffer),
            VKP_ERROR_LIMIT, "bytes");

    uint8_t bytes[16] = {0};
    assert_ok(vkp_buffer_create(test_context(), &(vkp_buffer_desc){.size = 16}, &buffer));
    assert_error(vkp_buffer_upload(buffer, UINT64_MAX - 3, bytes, 8), VKP_ERROR_VIEW, "bytes");
    assert_error(vkp_buffer_upload(buffer, 8, bytes, UINT64_MAX - 3), VKP_ERROR_VIEW, "bytes");
    assert_error(vkp_buffer_download(buffer, UINT64_MAX - 3, bytes, 8), VKP_ERROR_VIEW, "bytes");
    assert_error(vkp_buffer_download(buffer, 8, bytes, UINT64_MAX - 3), VKP_ERROR_VIEW, "bytes");
    vkp_buffer_destroy(buffer);
}

TEST(sample_counts_do_not_wrap) {
    vkp_merger *merger = test_merger(NULL);
    assert_ok(member_add(merger, random_sum(10)));
    double microseconds = 0;
    assert_error(vkp_merger_time(merger, UINT32_MAX, 1, &microseconds), VKP_ERROR_LIMIT, "");
    assert_error(vkp_merger_time(merger, 1U << 16, 1U << 16, &microseconds), VKP_ERROR_LIMIT, "");
}

RUN_TESTS(CASE(views_whose_end_wraps_around_are_refused),
          CASE(counts_past_the_stated_limits_are_refused),
          CASE(positions_that_would_not_fit_32_bits_are_refused),
          CASE(plans_for_huge_members_do_not_wrap),
          CASE(a_segment_width_near_the_top_of_the_range_is_one_segment),
          CASE(buffer_sizes_and_ranges_do_not_wrap), CASE(sample_counts_do_not_wrap))
