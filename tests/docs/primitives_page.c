/* The examples of docs/primitives.md, with the results that the page states. */
#include "page.h"

TEST(views) {
    typedef struct {
        float position[3];
        float mass;
    } particle;
    vkp_view floats = ARRAY(VKP_F32, 1, 1, 1, 10, 2, 2, 2, 20, 3, 3, 3, 40);
    uint64_t address = floats.base + floats.offset;
    vkp_view sum = array_new(VKP_F32, 1);
    vkp_context *context = uploaded();

    vkp_view particles = vkp_view_at(address, VKP_BYTES(sizeof(particle)), 3);
    vkp_view masses = vkp_view_field(particles, VKP_F32, offsetof(particle, mass));
    vkp_view last_two_masses = vkp_view_slice(masses, 1, 2);

    vkp_reduce_desc add = {.input = last_two_masses, .output = sum};
    assert_ok(vkp_reduce(context, &add));
    assert_device(sum, 60);
}

TEST(reduce) {
    vkp_view scores = ARRAY(VKP_F32, 5, 9, 9, 1);
    vkp_view best = array_new(VKP_F32, 1);
    vkp_view where = array_new(VKP_U32, 1);
    vkp_view offsets = ARRAY(VKP_U32, 0, 1, 1, 4);
    vkp_view sums = array_new(VKP_F32, 3);
    vkp_context *context = uploaded();

    /* [5, 9, 9, 1] gives 9, at position 1 */
    vkp_reduce_desc top = {
        .input = scores, .op = VKP_OP_ARGMAX, .output = best, .positions = where};
    vkp_result result = vkp_reduce(context, &top);

    /* with offsets [0, 1, 1, 4]: [5, 0, 19] */
    vkp_reduce_desc rows = {.input = scores, .output = sums, .segments = {.offsets = offsets}};

    assert_ok(result);
    assert_ok(vkp_reduce(context, &rows));
    assert_device(best, 9);
    assert_device(where, 1);
    assert_device(sums, 5, 0, 19);
}

TEST(custom_operator) {
    vkp_view maps = ARRAY(VKP_VECTOR(VKP_I32, 2), 2, 1, 3, 0, 1, 5);
    vkp_view composed = array_new(VKP_VECTOR(VKP_I32, 2), 1);

    /* the maps 2x + 1, 3x and x + 5, as i32 pairs, compose to 6x + 8 */
    vkp_reduce_desc compose = {
        .input = maps,
        .output = composed,
        .custom = {.combine = "Acc(b.x * a.x, b.x * a.y + b.y)", .identity = "Acc(1, 0)"},
    };

    assert_ok(vkp_reduce(uploaded(), &compose));
    assert_device(composed, 6, 8);
}

TEST(accumulate) {
    vkp_view divisors = ARRAY(VKP_I32, 3, 5, 2);
    vkp_view quotient = array_new(VKP_I32, 1);

    /* 600 / 3 / 5 / 2 = 20 */
    vkp_accumulate_desc divide = {
        .input = divisors, .init = vkp_i32(600), .step = "a / b", .output = quotient};

    assert_ok(vkp_accumulate(uploaded(), &divide));
    assert_device(quotient, 20);
}

TEST(gather) {
    vkp_view table = ARRAY(VKP_I32, 10, 20, 30);
    vkp_view picks = ARRAY(VKP_I32, 2, 0, 7);
    vkp_view picked = array_new(VKP_I32, 3);

    /* [10, 20, 30] by [2, 0, 7] gives [30, 10, -1] */
    vkp_gather_desc look_up = {
        .input = table, .indices = picks, .output = picked, .fill = vkp_i32(-1)};

    assert_ok(vkp_gather(uploaded(), &look_up));
    assert_device(picked, 30, 10, -1);
}

TEST(scatter) {
    vkp_view labels = ARRAY(VKP_U32, 2, 0, 2, 2);
    vkp_view bins = array_new(VKP_U32, 3);

    /* the labels [2, 0, 2, 2] give [1, 0, 3] */
    vkp_scatter_desc histogram = {
        .indices = labels, .output = bins, .op = VKP_OP_SUM, .fusion = {.map = "1"}};

    assert_ok(vkp_scatter(uploaded(), &histogram));
    assert_device(bins, 1, 0, 3);
}

TEST(bit_count) {
    vkp_view ours = ARRAY(VKP_U32, 15, 1);
    vkp_view theirs = ARRAY(VKP_U32, 3, 0);
    vkp_view distance = array_new(VKP_U64, 1);

    /* [15, 1] and [3, 0] differ in 3 bits */
    vkp_bit_count_desc hamming = {.input = ours, .xor_with = theirs, .total = distance};

    assert_ok(vkp_bit_count(uploaded(), &hamming));
    assert_device(distance, 3);
}

TEST(map) {
    vkp_view ramp = array_new(VKP_F32, 3);

    /* [0, 0.5, 1] */
    vkp_map_desc fill = {
        .output = ramp,
        .fusion = {.map = "float(i) * gap", .values = {{"gap", vkp_f32(0.5F)}}},
    };

    assert_ok(vkp_map(uploaded(), &fill));
    assert_device(ramp, 0, 0.5, 1);
}

TEST(scan) {
    vkp_view sizes = ARRAY(VKP_U32, 3, 1, 4, 1, 5);
    vkp_view end = array_new(VKP_U32, 1);

    /* in place, [3, 1, 4, 1, 5] becomes [0, 3, 4, 8, 9], and the total is 14 */
    vkp_scan_desc starts = {.input = sizes, .output = sizes, .exclusive = true, .total = end};

    assert_ok(vkp_scan(uploaded(), &starts));
    assert_device(sizes, 0, 3, 4, 8, 9);
    assert_device(end, 14);
}

TEST(select_positive) {
    vkp_view numbers = ARRAY(VKP_I32, 4, -1, 7, 0);
    vkp_view kept = array_new(VKP_I32, 4);
    vkp_view kept_count = array_new(VKP_U32, 1);

    /* [4, -1, 7, 0] gives [4, 7] and 2 */
    vkp_select_desc positive = {
        .input = numbers, .where = "x > 0", .output = kept, .selected = kept_count};

    assert_ok(vkp_select(uploaded(), &positive));
    assert_device(kept, 4, 7);
    assert_device(kept_count, 2);
}

TEST(sort) {
    vkp_view depths = ARRAY(VKP_F32, 1, 2, 1, 2);
    vkp_view order = array_new(VKP_U32, 4);

    /* [1, 2, 1, 2] gives the positions [1, 3, 0, 2] */
    vkp_sort_desc far_to_near = {.keys = depths, .positions = order, .descending = true};

    assert_ok(vkp_sort(uploaded(), &far_to_near));
    assert_device(order, 1, 3, 0, 2);
}

TEST(scatter_rows) {
    vkp_view gradients = ARRAY(VKP_F32, 1, 2, 3, 4, 5, 6);
    vkp_view tokens = ARRAY(VKP_U32, 1, 0, 1);
    vkp_view table = array_new(VKP_F32, 4);

    /* the rows [1, 2], [3, 4] and [5, 6], sent to [1, 0, 1], give [3, 4] and [6, 8] */
    vkp_scatter_desc add_rows = {
        .input = gradients, .indices = tokens, .width = 2, .output = table, .op = VKP_OP_SUM};

    assert_ok(vkp_scatter(uploaded(), &add_rows));
    assert_device(table, 3, 4, 6, 8);
}

TEST(top_k) {
    vkp_view scores = ARRAY(VKP_F32, 5, 9, 1, 9, 7);
    vkp_view best = array_new(VKP_F32, 3);
    vkp_view where = array_new(VKP_U32, 3);

    /* [5, 9, 1, 9, 7] gives [9, 9, 7], at [1, 3, 4] */
    vkp_top_k_desc podium = {.keys = scores, .k = 3, .output = best, .positions = where};

    assert_ok(vkp_top_k(uploaded(), &podium));
    assert_device(best, 9, 9, 7);
    assert_device(where, 1, 3, 4);
}

TEST(search) {
    vkp_view sorted = ARRAY(VKP_I32, 10, 20, 20, 30);
    vkp_view wanted = ARRAY(VKP_I32, 20, 5, 25);
    vkp_view firsts = array_new(VKP_U32, 3);
    vkp_view ends = array_new(VKP_U32, 3);

    /* in [10, 20, 20, 30], the elements [20, 5, 25] give [1, 0, 3] and [3, 0, 3] */
    vkp_search_desc bounds = {.keys = sorted, .input = wanted, .lower = firsts, .upper = ends};

    assert_ok(vkp_search(uploaded(), &bounds));
    assert_device(firsts, 1, 0, 3);
    assert_device(ends, 3, 0, 3);
}

TEST(runs) {
    vkp_view labels = ARRAY(VKP_U32, 7, 7, 2, 7);
    vkp_view firsts = array_new(VKP_U32, 4);
    vkp_view sizes = array_new(VKP_U32, 4);
    vkp_view run_count = array_new(VKP_U32, 1);

    /* [7, 7, 2, 7] gives [7, 2, 7], [2, 1, 1] and 3 */
    vkp_runs_desc encode = {.keys = labels, .output = firsts, .lengths = sizes, .found = run_count};

    assert_ok(vkp_runs(uploaded(), &encode));
    assert_device(firsts, 7, 2, 7);
    assert_device(sizes, 2, 1, 1);
    assert_device(run_count, 3);
}

TEST(expand) {
    vkp_view items = ARRAY(VKP_I32, 10, 20, 30);
    vkp_view repeats = ARRAY(VKP_U32, 2, 0, 1);
    vkp_view copies = array_new(VKP_I32, 4);
    vkp_view ranks = array_new(VKP_U32, 4);
    vkp_view total = array_new(VKP_U32, 1);

    /* [10, 20, 30] by [2, 0, 1] gives [10, 10, 30], the ranks [0, 1, 0], and 3 */
    vkp_expand_desc repeat = {
        .input = items, .counts = repeats, .output = copies, .ranks = ranks, .written = total};

    assert_ok(vkp_expand(uploaded(), &repeat));
    assert_device(copies, 10, 10, 30);
    assert_device(ranks, 0, 1, 0);
    assert_device(total, 3);
}

RUN_TESTS(CASE(views), CASE(reduce), CASE(custom_operator), CASE(accumulate), CASE(gather),
          CASE(scatter), CASE(bit_count), CASE(map), CASE(scan), CASE(select_positive), CASE(sort),
          CASE(scatter_rows), CASE(top_k), CASE(search), CASE(runs), CASE(expand))
