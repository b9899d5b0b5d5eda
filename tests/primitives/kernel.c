/* Users' own kernels, per element and per workgroup. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <stdio.h>

TEST(per_element_at_boundary_sizes) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(blend_kernel(array_anywhere(VKP_U32, n), array_anywhere(VKP_U32, n + 1),
                             vkp_u32((uint32_t)random_bits())));
    assert_int_equal(program_check().dispatches, 1);
}

TEST(written_view_may_be_the_very_same_as_another) {
    vkp_view words = array_anywhere(VKP_U32, 9001);
    check(blend_kernel(words, words, vkp_u32(1)));
}

static void reverse(const vkp_kernel_desc *kernel, uint64_t n) {
    host_view source = host_view_of(kernel->views[0].view);
    host_view target = host_view_of(kernel->views[1].view);
    for (uint64_t i = 0; i < n; i++)
        memcpy(host_at(&target, target.count - 1 - i), host_at(&source, i), target.element_size);
    memcpy(host_at(&target, 0), kernel->values[0].value.bits, target.element_size);
}

static void check_type(vkp_type type) {
    static const char body[] = "target[target.length() - 1 - i] = source[int(i)];\n"
                               "if (i == n - 1) target[0u] = first;";
    vkp_value first =
        vkp_value_of(type, host_view_of(fill_between(array_new(type, 1), 1, 100)).data);
    for (uint64_t n = 1; n < 10000; n = 9 * n + 1)
        program_add(
            KERNEL(.body = twin_kernel(body, reverse), .values = {{"first", first}},
                   .views = {{"source", fill_between(array_anywhere(type, n), -100, 100), VKP_READ},
                             {"target", array_anywhere(type, n + 2), VKP_WRITE}}));
    program_check_merged();
}

TEST(views_and_values_of_every_type) {
    for_each_type(SCALARS, check_type);
    for_each_type(SCALARS | AS_VECTORS, check_type);
}

TEST(size_and_return) {
    vkp_view target = fill_constant(array_new(VKP_I32, 6), -1);
    run_and_download(KERNEL(.body = "if (i == 1) return;\ntarget[i] = int(n * 10 + i);", .size = 4,
                            .views = {{"target", target, VKP_WRITE}}),
                     target);
    assert_array(target, 40, -1, 42, 43, -1, -1);
}

TEST(indices_nest_and_assignments_compound) {
    vkp_view target = fill_constant(array_new(VKP_VECTOR(VKP_F32, 2), 2), 1);
    run_and_download(KERNEL(.body = "target[order[i]].y += table[order[ order[i] ]]; // "
                                    "target[99]\n/* order[-1] */ target[order[i]].x++;",
                            .views = {{"order", ARRAY(or_32_bits(VKP_U8), 1, 0), VKP_READ},
                                      {"table", ARRAY(VKP_F32, 10, 20), VKP_READ},
                                      {"target", target, VKP_READ_WRITE}}),
                     target);
    assert_array(target, 2, 21, 2, 11);
}

TEST(the_most_views_and_values) {
    char names[VKP_MAX_KERNEL_VIEWS][2][8];
    char body[1024] = "v0[0] = s0";
    member m = KERNEL(.body = body);
    double expected = 0;
    for (int k = 0; k < VKP_MAX_KERNEL_VIEWS; k++) {
        snprintf(names[k][0], sizeof names[k][0], "v%d", k);
        snprintf(names[k][1], sizeof names[k][1], "s%d", k);
        m.kernel.views[k] = (vkp_kernel_view){names[k][0], array_holding(VKP_I32, 100 + k),
                                              k ? VKP_READ : VKP_WRITE};
        m.kernel.values[k] = (vkp_named_value){
            names[k][1], k % 2 ? vkp_i32(k * k) : vkp_value_from(array_holding(VKP_I32, k * k))};
        if (k)
            snprintf(body + strlen(body), sizeof body - strlen(body), " + v%d[0] * s%d%s", k, k,
                     k + 1 == VKP_MAX_KERNEL_VIEWS ? ";" : "");
        expected += (100 + k) * k * k;
    }
    run_and_download(m, m.kernel.views[0].view);
    assert_array(m.kernel.views[0].view, expected);
}

TEST(helpers_of_different_kernels_do_not_collide) {
    static const char *const helpers[] = {
        "#define STEP 2u\nstruct Pair { uint a; uint b; };\nconst uint base = 10u;\n"
        "uint work(uint v) { Pair p = Pair(v, base); return p.a * STEP + p.b; }",
        "#define STEP 3u\nstruct Pair { float b; };\nconst float base = 20.0;\n"
        "uint work(uint v) { return v * STEP + uint(Pair(base).b); }",
        "uint STEP(uint base) { return base + 7u; }\n#define work STEP"};
    vkp_merger *merger = test_merger(NULL);
    vkp_view results = array_new(VKP_U32, LENGTH(helpers));
    for (size_t k = 0; k < LENGTH(helpers); k++)
        assert_ok(member_add(
            merger, KERNEL(.body = "target[i] = work(100u);", .helpers = helpers[k],
                           .views = {{"target", vkp_view_slice(results, k, 1), VKP_WRITE}})));
    arrays_upload();
    assert_ok(vkp_merger_run(merger));
    array_download(results);
    assert_array(results, 210, 320, 107);
    assert_int_equal(merger_info(merger).dispatches, 1);
}

/* Each workgroup writes a row's sum, and the row reversed through shared memory. */
static const char row_body[] = "uint sum = 0u;\n"
                               "for (uint k = lane; k < width; k += VKP_WORKGROUP_SIZE) {\n"
                               "    vkp_shared[k] = rows[i * int(width) + int(k)];\n"
                               "    sum += vkp_shared[k];\n"
                               "}\n"
                               "barrier();\n"
                               "sum = vkp_workgroup_sum(sum);\n"
                               "for (uint k = lane; k < width; k += VKP_WORKGROUP_SIZE)\n"
                               "    rows[i * int(width) + int(k)] = vkp_shared[width - 1u - k];\n"
                               "if (lane == uint(i) % VKP_WORKGROUP_SIZE) sums[i] = sum;";

static void reverse_rows(const vkp_kernel_desc *kernel, uint64_t n) {
    uint64_t width = kernel->values[0].value.bits[0] & UINT32_MAX;
    for (uint64_t i = 0; i < n; i++) {
        vkp_view row = vkp_view_slice(kernel->views[0].view, i * width, width);
        member_reference(
            REDUCE(.input = row, .output = vkp_view_slice(kernel->views[1].view, i, 1)));
        for (uint64_t k = 0; k < width / 2; k++) {
            number first = view_get(row, k);
            view_set(row, k, view_get(row, width - 1 - k));
            view_set(row, width - 1 - k, first);
        }
    }
}

static member row_kernel(uint64_t rows, uint32_t width, uint32_t workgroup_size) {
    return KERNEL(.body = twin_kernel(row_body, reverse_rows), .per_workgroup = true, .size = rows,
                  .shared_words = 1000, .workgroup_size = workgroup_size,
                  .views = {{"rows", array_anywhere(VKP_U32, rows * width), VKP_READ_WRITE},
                            {"sums", array_new(VKP_U32, rows), VKP_WRITE}},
                  .values = {{"width", vkp_u32(width)}});
}

TEST(shared_memory_and_barriers_beside_other_members) {
    for (uint32_t width = 1; width <= 1000; width = 3 * width + 1) {
        program_add(row_kernel(random_size(600), width, 0));
        program_add(
            REDUCE(.input = array_new(VKP_U32, 100 * width), .output = array_new(VKP_U32, 1)));
    }
    program_add(row_kernel(0, 10, 0));
    program_add(row_kernel(300, 1000, 0));
    assert_int_equal(program_check().dispatches, 1);
}

TEST(workgroups_of_any_size) {
    for (uint32_t size = 1; size <= 128; size *= test_is_exhaustive() ? 2 : (size > 1 ? 16 : 8)) {
        test_note("with workgroups of %u", size);
        check(row_kernel(200, 333, size));
    }
}

static void assert_second_member_fails(member m, const char *place) {
    vkp_merger *merger =
        merger_of(&REDUCE(.input = array_new(VKP_U32, 9), .output = array_new(VKP_U32, 1)), 1);
    vkp_result result = member_add(merger, m);
    assert_error(result == VKP_OK ? vkp_merger_build(merger) : result, VKP_ERROR_COMPILE, place);
}

TEST(compile_errors_name_the_kernel_and_the_line) {
    member m = KERNEL(.name = "blur", .views = {{"target", array_new(VKP_U32, 9), VKP_WRITE}},
                      .helpers = "uint one() {\n    return 1u;\n}",
                      .body = "uint v = one();\n\ntarget[i] = v + missing;\n");
    assert_second_member_fails(m, "body, line 3");
    assert_contains(vkp_last_error(), "blur");
    assert_contains(vkp_last_error(), "missing");
    m.kernel.helpers = "uint one() {\n    return absent;\n}";
    m.kernel.body = "target[i] = one();";
    assert_second_member_fails(m, "helpers, line 2");
    assert_contains(vkp_last_error(), "blur");
    assert_contains(vkp_last_error(), "absent");
    check(blend_kernel(array_new(VKP_U32, 9), array_new(VKP_U32, 9), vkp_u32(1)));
}

TEST(malformed_kernels_do_not_compile) {
    static const char *const bodies[] = {"source[i] = 1u;", "if (i > 0) { uint v = source[i];", "}",
                                         "uint v = source[i;", "/* never closed"};
    for (size_t k = 0; k < LENGTH(bodies); k++) {
        test_note("with the body %s", bodies[k]);
        assert_second_member_fails(KERNEL(.name = "broken", .body = bodies[k],
                                          .views = {{"source", array_new(VKP_U32, 9), VKP_READ}}),
                                   "broken");
    }
}

static vkp_value position_value(int64_t position) {
    return device_has(VKP_I64) ? vkp_i64(position) : vkp_i32((int32_t)position);
}

TEST(access_outside_a_view_touches_nothing_and_is_reported) {
    static const int64_t shifts[] = {
        1, -1, 5000, INT64_C(1) << 30, INT32_MIN, INT64_C(1) << 32, INT64_C(1) << 62, INT64_MIN};
    const int64_t n = 3000;
    for (size_t k = 0; k < 2 * LENGTH(shifts); k++) {
        int64_t shift = shifts[k / 2];
        if (!device_has(VKP_I64) && shift != (int32_t)shift)
            continue;
        bool writes_outside = k % 2;
        vkp_view target = array_anywhere(VKP_U32, (uint64_t)n);
        vkp_merger *merger =
            merger_of(&KERNEL(.name = "shifted", .body = "target[i + to] = source[i + from];",
                              .views = {{"source", array_anywhere(VKP_U32, (uint64_t)n), VKP_READ},
                                        {"target", target, VKP_WRITE}},
                              .values = {{"to", position_value(writes_outside ? shift : 0)},
                                         {"from", position_value(writes_outside ? 0 : shift)}}),
                      1);
        arrays_upload();
        assert_runs_with_fault(merger,
                               (vkp_fault){VKP_ERROR_INDEX, 0, shift == 1 ? (uint64_t)n - 1 : 0});
        assert_contains(vkp_last_error(), "shifted");
        if (!writes_outside || shift == 1 || shift == -1)
            array_download(target);
        arrays_verify("outside");
    }
}

TEST(a_long_loop_is_right_or_an_error) {
    static const char body[] = "uint state = 1u;\n"
                               "for (uint k = 0u; k < steps; k++) state = state * 747796405u + k;\n"
                               "target[i] = state;";
    static const uint32_t step_counts[] = {1000, 65530, 65535, 65536, 200000};
    for (size_t k = 0; k < LENGTH(step_counts); k++) {
        uint32_t expected = 1;
        for (uint32_t step = 0; step < step_counts[k]; step++)
            expected = expected * 747796405U + step;
        vkp_view target = array_new(VKP_U32, 100);
        arrays_upload();
        vkp_result result =
            member_run(test_context(), KERNEL(.name = "spin", .body = body,
                                              .views = {{"target", target, VKP_WRITE}},
                                              .values = {{"steps", vkp_u32(step_counts[k])}}));
        if (result != VKP_OK && step_counts[k] > 1000) {
            assert_error(result, VKP_ERROR_LOOP_BUDGET, "spin");
            array_download(target);
            continue;
        }
        assert_ok(result);
        fill_constant(target, expected);
        arrays_verify("long loop");
    }
}

TEST(a_matrix_is_a_value_column_by_column) {
    const vkp_type point = VKP_VECTOR(VKP_F32, 4);
    vkp_view columns = vkp_view_slice(fill_sequence(array_new(VKP_F32, 17), 0, 1), 1, 16);
    float constant[16];
    memcpy(constant, host_view_of(columns).data, sizeof constant);
    const vkp_value matrices[] = {
        vkp_mat4(constant), vkp_value_of(VKP_MAT4, constant),
        vkp_value_from(vkp_view_at(columns.base + columns.offset, VKP_MAT4, 1))};
    for (size_t k = 0; k < LENGTH(matrices); k++) {
        vkp_view points = ARRAY(point, 1, 0, 0, 0, 0, 1, 10, 100);
        run_and_download(
            KERNEL(.body = "points[i] = m * points[i] * before + after;",
                   .views = {{"points", points, VKP_READ_WRITE}},
                   .values = {{"before", vkp_f32(2)}, {"m", matrices[k]}, {"after", vkp_f32(1)}}),
            points);
        assert_array(points, 3, 5, 7, 9, 2791, 3013, 3235, 3457);
    }
}

static void tally(const vkp_kernel_desc *kernel, uint64_t n) {
    for (uint64_t i = 0; i < n; i++) {
        number key = view_get(kernel->views[0].view, i);
        vkp_view counts = kernel->views[1].view;
        vkp_view least = kernel->views[2].view;
        view_set(counts, key.bits % 8, unsigned_number(view_get(counts, key.bits % 8).bits + 1));
        view_set(least, i % 8, number_combine(VKP_OP_MIN, view_get(least, i % 8), key));
    }
}

TEST(atomics_on_views) {
    static const char body[] =
        "atomicAdd(counts[keys[i] & 7], 1u); atomicMin(least[i % 8], keys[i]);";
    for (uint64_t n = 1; n < LARGEST_TILE; n = 40 * n + 1)
        program_add(KERNEL(.body = twin_kernel(body, tally),
                           .views = {{"keys", array_anywhere(VKP_I32, n), VKP_READ},
                                     {"counts", array_anywhere(VKP_U32, 8), VKP_READ_WRITE},
                                     {"least", array_anywhere(VKP_I32, 8), VKP_WRITE}}));
    program_check_merged();
}

TEST(an_atomic_gives_out_each_slot_once_and_none_outside) {
    enum {
        SLOTS = 9001
    };
    vkp_view taken = fill_constant(array_new(VKP_U32, SLOTS), 0);
    vkp_view next = array_holding(VKP_U32, 0);
    arrays_upload();
    assert_error(
        member_run(
            test_context(),
            KERNEL(.body = "atomicAdd(taken[atomicAdd(next[0], 1u)], 1u);", .size = SLOTS + 50,
                   .views = {{"taken", taken, VKP_READ_WRITE}, {"next", next, VKP_READ_WRITE}})),
        VKP_ERROR_INDEX, "");
    fill_constant(taken, 1);
    fill_constant(next, SLOTS + 50);
    arrays_verify("slots");
}

RUN_TESTS(CASE(per_element_at_boundary_sizes), CASE(written_view_may_be_the_very_same_as_another),
          CASE(views_and_values_of_every_type), CASE(size_and_return),
          CASE(indices_nest_and_assignments_compound), CASE(the_most_views_and_values),
          CASE(helpers_of_different_kernels_do_not_collide),
          CASE(shared_memory_and_barriers_beside_other_members), CASE(workgroups_of_any_size),
          CASE(compile_errors_name_the_kernel_and_the_line), CASE(malformed_kernels_do_not_compile),
          CASE(access_outside_a_view_touches_nothing_and_is_reported),
          CASE(a_long_loop_is_right_or_an_error), CASE(a_matrix_is_a_value_column_by_column),
          CASE(atomics_on_views), CASE(an_atomic_gives_out_each_slot_once_and_none_outside))
