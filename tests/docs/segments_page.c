/* The examples of docs/segments.md, with the results that the page states. */
#include "page.h"

TEST(widths_and_offsets) {
    vkp_view numbers = ARRAY(VKP_U32, 3, 1, 4, 1, 5);
    vkp_view offsets = ARRAY(VKP_U32, 0, 2, 2, 5);
    vkp_view sums = array_new(VKP_U32, 5);
    vkp_view order = array_new(VKP_U32, 5);
    vkp_context *context = uploaded();

    /* [3, 1, 4, 1, 5] in rows of 2 gives [3, 4, 4, 5, 5] */
    vkp_scan_desc scan_rows = {.input = numbers, .output = sums, .segments = {.width = 2}};

    /* with offsets [0, 2, 2, 5] it gives the positions [1, 0, 1, 0, 2] */
    vkp_sort_desc sort_lists = {.keys = numbers,
                                .positions = order,
                                .segments = {.offsets = offsets, .local_positions = true}};

    assert_ok(vkp_scan(context, &scan_rows));
    assert_ok(vkp_sort(context, &sort_lists));
    assert_device(sums, 3, 4, 4, 5, 5);
    assert_device(order, 1, 0, 1, 0, 2);
}

TEST(softmax) {
    vkp_view logits = ARRAY(VKP_F32, 1000, 1000, -1000, -1000 - 1.0986123);
    vkp_view tops = array_new(VKP_F32, 2);
    vkp_view sums = array_new(VKP_F32, 2);
    vkp_view shares = array_new(VKP_F32, 4);
    uint64_t width = 2;
    vkp_merger *merger = test_merger(NULL);
    arrays_upload();

    vkp_reduce_desc find_tops = {
        .input = logits, .op = VKP_OP_MAX, .output = tops, .segments = {.width = width}};
    vkp_reduce_desc add_up = {.input = logits,
                              .output = sums,
                              .segments = {.width = width, .operands = {{"top", tops}}},
                              .fusion = {.map = "exp(x - top)"}};
    vkp_map_desc divide = {.input = logits,
                           .output = shares,
                           .segments = {.width = width, .operands = {{"top", tops}, {"sum", sums}}},
                           .fusion = {.map = "exp(x - top) / sum"}};

    vkp_map_desc round_off = {
        .input = shares, .output = shares, .fusion = {.map = "round(x * 100)"}};
    assert_ok(vkp_merger_add_reduce(merger, &find_tops));
    assert_ok(vkp_merger_add_reduce(merger, &add_up));
    assert_ok(vkp_merger_add_map(merger, &divide));
    assert_ok(vkp_merger_add_map(merger, &round_off));
    assert_ok(vkp_merger_run(merger));
    assert_device(shares, 50, 50, 75, 25);
}

TEST(by_key) {
    vkp_view keys = ARRAY(VKP_U32, 4, 4, 9, 9, 9);
    vkp_view amounts = ARRAY(VKP_F32, 1, 2, 3, 4, 5);
    vkp_view distinct = array_new(VKP_U32, 5);
    vkp_view offsets = array_new(VKP_U32, 6);
    vkp_view groups = array_new(VKP_U32, 1);
    vkp_view sums = array_new(VKP_F32, 5);
    vkp_merger *merger = test_merger(NULL);
    arrays_upload();

    /* the keys [4, 4, 9, 9, 9] and amounts [1, 2, 3, 4, 5] give [4, 9], [3, 12] and 2 groups */
    vkp_runs_desc group = {.keys = keys, .output = distinct, .offsets = offsets, .found = groups};
    vkp_reduce_desc add_up = {
        .input = amounts, .output = sums, .segments = {.offsets = offsets, .count = groups}};

    assert_ok(vkp_merger_add_runs(merger, &group));
    assert_ok(vkp_merger_add_reduce(merger, &add_up));
    assert_ok(vkp_merger_run(merger));
    assert_device(distinct, 4, 9);
    assert_device(sums, 3, 12);
    assert_device(groups, 2);
}

TEST(pitch_and_columns) {
    vkp_view image = ARRAY(VKP_U32, 1, 2, 99, 3, 4, 99);
    vkp_view sums = array_new(VKP_U32, 2);
    vkp_context *context = uploaded();

    /* the rows of [1, 2, 99, 3, 4, 99] give [3, 7], and its columns [4, 6] */
    vkp_reduce_desc across = {.input = image, .output = sums, .segments = {.width = 2, .pitch = 3}};
    vkp_reduce_desc down = {
        .input = image, .output = sums, .segments = {.width = 2, .pitch = 3, .columns = true}};

    assert_ok(vkp_reduce(context, &across));
    assert_device(sums, 3, 7);
    assert_ok(vkp_reduce(context, &down));
    assert_device(sums, 4, 6);
}

RUN_TESTS(CASE(widths_and_offsets), CASE(softmax), CASE(by_key), CASE(pitch_and_columns))
