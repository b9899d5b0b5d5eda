/* The examples of docs/merger.md, with the results that the page states. */
#include "page.h"

TEST(members_and_updates) {
    vkp_view prices = ARRAY(VKP_F32, 5, 7, 9);
    vkp_view top = array_new(VKP_F32, 1);
    vkp_view picks = ARRAY(VKP_U32, 2, 0);
    vkp_view picked = array_new(VKP_F32, 2);
    vkp_merger *merger = test_merger(NULL);
    arrays_upload();

    vkp_reduce_desc highest = {.input = prices, .op = VKP_OP_MAX, .output = top};
    vkp_gather_desc look_up = {.input = prices, .indices = picks, .output = picked};
    vkp_result result = vkp_merger_add_reduce(merger, &highest);
    if (result == VKP_OK)
        result = vkp_merger_add_gather(merger, &look_up);
    if (result == VKP_OK)
        result = vkp_merger_run(merger); /* one dispatch */

    assert_ok(result);
    vkp_merger_info info;
    assert_ok(vkp_merger_get_info(merger, &info));
    assert_int_equal(info.dispatches, 1);
    assert_device(top, 9);
    assert_device(picked, 9, 5);
    uint64_t compilations = test_compilations();

    highest.input = vkp_view_slice(prices, 0, 2);
    result = vkp_merger_set_reduce(merger, 0, &highest);

    assert_ok(result);
    assert_ok(vkp_merger_run(merger));
    assert_device(top, 7);
    assert_int_equal(test_compilations(), compilations);
}

TEST(fusion_with_a_temporary) {
    vkp_view a = ARRAY(VKP_F32, 1, 2);
    vkp_view b = ARRAY(VKP_F32, 1, 0);
    vkp_view norm = array_new(VKP_F32, 1);
    vkp_merger *merger = test_merger(NULL);
    vkp_result result;
    arrays_upload();

    vkp_view updated;
    result = vkp_merger_temporary(merger, VKP_F32, a.count, &updated);
    vkp_map_desc update = {
        .input = a, .output = updated, .fusion = {.map = "2 * x + b", .operands = {{"b", b}}}};
    vkp_reduce_desc squares = {.input = updated, .output = norm, .fusion = {.map = "x * x"}};

    assert_ok(result);
    assert_ok(vkp_merger_add_map(merger, &update));
    assert_ok(vkp_merger_add_reduce(merger, &squares));
    assert_ok(vkp_merger_run(merger));
    assert_device(norm, 25);
    vkp_merger_info info;
    assert_ok(vkp_merger_get_info(merger, &info));
    assert_int_equal(info.scratch_size, 0);
}

TEST(device_count) {
    vkp_view numbers = ARRAY(VKP_I32, 4, -1, 7, 0);
    vkp_view kept = array_new(VKP_I32, 4);
    vkp_view kept_count = array_new(VKP_U32, 1);
    vkp_view least = array_new(VKP_I32, 1);
    vkp_merger *merger = test_merger(NULL);
    arrays_upload();

    vkp_select_desc positive = {
        .input = numbers, .where = "x > 0", .output = kept, .selected = kept_count};
    vkp_reduce_desc least_positive = {
        .input = kept, .op = VKP_OP_MIN, .output = least, .count = kept_count};

    assert_ok(vkp_merger_add_select(merger, &positive));
    assert_ok(vkp_merger_add_reduce(merger, &least_positive));
    assert_ok(vkp_merger_run(merger));
    assert_device(least, 4);
}

TEST(kernel_per_element) {
    vkp_view weights = ARRAY(VKP_F32, 1, 2);
    vkp_view gradients = ARRAY(VKP_F32, 4, -2);

    vkp_kernel_desc descend = {
        .body = "w[i] -= rate * g[i];",
        .views = {{"w", weights, VKP_READ_WRITE}, {"g", gradients, VKP_READ}},
        .values = {{"rate", vkp_f32(0.5F)}},
        .name = "descend",
    };

    assert_ok(vkp_kernel(uploaded(), &descend));
    assert_device(weights, -1, 3);
}

TEST(kernel_per_workgroup) {
    vkp_view matrix = ARRAY(VKP_F32, 1, 3, 6, 2);
    uint32_t rows = 2;
    uint32_t columns = 2;

    vkp_kernel_desc normalize_rows = {
        .body = "float sum = 0;\n"
                "for (uint c = lane; c < columns; c += VKP_WORKGROUP_SIZE)\n"
                "    sum += m[i * columns + c];\n"
                "sum = vkp_workgroup_sum(sum);\n"
                "for (uint c = lane; c < columns; c += VKP_WORKGROUP_SIZE)\n"
                "    m[i * columns + c] /= sum;\n",
        .views = {{"m", matrix, VKP_READ_WRITE}},
        .values = {{"columns", vkp_u32(columns)}},
        .size = rows,
        .per_workgroup = true,
    };

    assert_ok(vkp_kernel(uploaded(), &normalize_rows));
    assert_device(matrix, 0.25, 0.75, 0.75, 0.25);
}

TEST(kernel_with_a_matrix) {
    vkp_view points = ARRAY(VKP_VECTOR(VKP_F32, 3), 1, 2, 3);

    /* the point (1, 2, 3) becomes (12, 2, 3) */
    const float columns[16] = {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1};
    vkp_kernel_desc transform = {
        .body = "p[i] = (model * vec4(p[i], 1.0)).xyz;",
        .views = {{"p", points, VKP_READ_WRITE}},
        .values = {{"model", vkp_mat4(columns)}},
    };

    assert_ok(vkp_kernel(uploaded(), &transform));
    assert_device(points, 12, 2, 3);
}

TEST(kernel_with_atomics) {
    vkp_view cells = ARRAY(VKP_U32, 1, 0, 1);
    vkp_view sizes = ARRAY(VKP_U32, 0, 0);
    vkp_view slots = array_new(VKP_U32, 3);

    /* gives each particle a slot in its cell; sizes starts as zeros */
    vkp_kernel_desc take_slots = {
        .body = "slots[i] = atomicAdd(sizes[cells[i]], 1u);",
        .views = {{"cells", cells, VKP_READ},
                  {"sizes", sizes, VKP_READ_WRITE},
                  {"slots", slots, VKP_WRITE}},
    };

    assert_ok(vkp_kernel(uploaded(), &take_slots));
    assert_device(sizes, 1, 2);
    /* The two particles of cell 1 may take its slots in either order. */
    vkp_sort_desc in_order = {.keys = slots, .output = slots};
    assert_ok(vkp_sort(test_context(), &in_order));
    assert_device(slots, 0, 0, 1);
}

RUN_TESTS(CASE(members_and_updates), CASE(fusion_with_a_temporary), CASE(device_count),
          CASE(kernel_per_element), CASE(kernel_per_workgroup), CASE(kernel_with_a_matrix),
          CASE(kernel_with_atomics))
