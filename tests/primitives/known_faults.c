/* Small inputs that other GPU libraries have got wrong, with their answers written out.
 * The two that need hundreds of MiB are in large_folds.c. */
#include "support/commands.h"
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>
#include <stdio.h>

TEST(init_is_not_an_identity) {
    vkp_view sum = array_new(VKP_U32, 1);
    check(ACCUMULATE(.input = fill_constant(array_new(VKP_U32, 100000), 1), .init = vkp_u32(5),
                     .output = sum));
    assert_array(sum, 100005);
}

TEST(empty_input_gives_init) {
    vkp_view sum = array_new(VKP_U32, 1);
    check(ACCUMULATE(.input = array_new(VKP_U32, 0), .init = vkp_u32(7), .output = sum));
    assert_array(sum, 7);
}

TEST(fold_outlasts_a_drivers_loop_cap) {
    vkp_view sum = array_new(VKP_F32, 1);
    check(ACCUMULATE(.input = fill_constant(array_new(VKP_F32, 70000), 1), .init = vkp_f32(0),
                     .output = sum));
    assert_array(sum, 70000);
}

TWIN(divide, "a / b", whole_number(number_whole(s->a->at[0]) / number_whole(s->b->at[0])))

TEST(fold_keeps_its_order) {
    vkp_view quotient = array_new(VKP_I32, 1);
    check(ACCUMULATE(.input = ARRAY(VKP_I32, 3, 5, 2), .step = divide(), .init = vkp_i32(600),
                     .output = quotient));
    assert_array(quotient, 20);
}

TEST(accumulator_is_wider_than_the_elements) {
    skip_without(VKP_U8);
    vkp_view sums = array_new(or_32_bits(VKP_U64), 260);
    check(SCAN(.input = fill_constant(array_new(VKP_U8, 260), 1), .output = sums));
    assert_array(vkp_view_slice(sums, 259, 1), 260);
}

TEST(squares_of_halves_do_not_overflow) {
    skip_without(VKP_F16);
    vkp_view sum = array_new(VKP_F32, 1);
    check(REDUCE(.input = ARRAY(VKP_F16, 300, 400), .fusion = {.map = x_squared()}, .output = sum));
    assert_array(sum, 250000);
}

TEST(bit_count_sees_the_high_half) {
    skip_without(VKP_U64);
    vkp_view input = array_holding(VKP_U64, INT64_C(7) << 32);
    vkp_view count = array_new(VKP_U32, 1);
    vkp_view total = array_new(VKP_U64, 1);
    program_add(BIT_COUNT(.input = input, .output = count));
    check(BIT_COUNT(.input = input, .total = total));
    assert_array(count, 3);
    assert_array(total, 3);
}

TEST(argmin_of_infinities) {
    vkp_view value = array_new(VKP_F32, 1);
    vkp_view position = array_new(VKP_U32, 1);
    check(REDUCE(.input = fill_constant(array_new(VKP_F32, 10), INFINITY), .op = VKP_OP_ARGMIN,
                 .output = value, .positions = position));
    assert_array(position, 0);
    assert_array(value, INFINITY);
}

TEST(maximum_is_nan_wherever_the_nan_is) {
    const vkp_view inputs[] = {ARRAY(VKP_F32, 3, 1, 7, NAN), ARRAY(VKP_F32, NAN, 3, 1, 7)};
    for (size_t k = 0; k < LENGTH(inputs); k++) {
        vkp_view maximum = array_new(VKP_F32, 1);
        run_and_download(REDUCE(.input = inputs[k], .op = VKP_OP_MAX, .output = maximum), maximum);
        assert_array(maximum, NAN);
    }
}

TEST(argmax_takes_the_first_of_equals) {
    vkp_view position = array_new(VKP_U32, 1);
    check(REDUCE(.input = ARRAY(VKP_I32, 5, 9, 9, 1), .op = VKP_OP_ARGMAX, .positions = position));
    assert_array(position, 1);
}

TEST(operator_is_not_assumed_to_commute) {
    vkp_view composed = array_new(AFFINE_MAP, 1);
    check(REDUCE(.input = ARRAY(AFFINE_MAP, 2, 1, 3, 0, 1, 5), .custom = affine_composition(),
                 .output = composed));
    assert_array(composed, 6, 8);
}

TEST(float_scan_is_the_same_on_every_run) {
    vkp_view sums = array_new(VKP_F32, 250000);
    member m = SCAN(.input = fill_constant(array_new(VKP_F32, 250000), 0.1), .output = sums);
    run_and_download(m, sums);
    assert_true(fabs(view_get(sums, 249999).real - 25000) < 0.25);
    for (int run = 1; run < 20; run++) {
        arrays_rewind();
        assert_ok(member_run(test_context(), m));
        arrays_verify("a later run");
    }
}

TEST(empty_members_do_not_shift_results) {
    const vkp_view inputs[] = {ARRAY(VKP_F32, 3, 4), array_new(VKP_F32, 0), array_new(VKP_F32, 0),
                               ARRAY(VKP_F32, 12)};
    vkp_view sums = array_new(VKP_F32, LENGTH(inputs));
    for (size_t k = 0; k < LENGTH(inputs); k++)
        program_add(REDUCE(.input = inputs[k], .fusion = {.map = x_squared()},
                           .output = vkp_view_slice(sums, k, 1)));
    program_check();
    assert_array(sums, 25, 0, 0, 144);
}

TEST(misaligned_view) {
    vkp_view sum = array_new(VKP_U32, 1);
    check(REDUCE(.input = vkp_view_slice(ARRAY(VKP_U32, 9, 1, 2, 3), 1, 3), .output = sum));
    assert_array(sum, 6);
}

TEST(gather_needs_no_robust_buffer_access) {
    vkp_view output = array_new(VKP_U32, 3);
    check(GATHER(.input = ARRAY(VKP_U32, 10, 20, 30), .indices = ARRAY(VKP_U32, 2, 3, 0xFFFFFFFF),
                 .fill = vkp_u32(0), .output = output));
    assert_array(output, 30, 0, 0);
}

TEST(dependent_members_run_in_order) {
    vkp_view b = array_new(VKP_U32, 3);
    vkp_view sum = array_new(VKP_U32, 1);
    program_add(
        MAP(.input = ARRAY(VKP_U32, 1, 2, 3), .fusion = {.map = x_plus_one()}, .output = b));
    check(REDUCE(.input = b, .output = sum));
    assert_array(sum, 9);
}

TEST(two_recordings_keep_their_own_arguments) {
    const vkp_view inputs[] = {ARRAY(VKP_U32, 1, 2), ARRAY(VKP_U32, 10, 20)};
    vkp_view sums = array_new(VKP_U32, 2);
    vkp_merger *merger = test_merger(NULL);
    arrays_upload();
    commands c = commands_create(vkp_context_handles(test_context()));
    commands_begin(&c);
    for (size_t k = 0; k < LENGTH(inputs); k++) {
        vkp_merger_clear(merger);
        assert_ok(
            member_add(merger, REDUCE(.input = inputs[k], .output = vkp_view_slice(sums, k, 1))));
        assert_ok(vkp_merger_build(merger));
        assert_ok(vkp_merger_record(merger, c.buffer, NULL));
    }
    commands_end(&c);
    commands_run(&c);
    commands_destroy(&c);
    array_download(sums);
    assert_array(sums, 3, 30);
}

TEST(a_new_buffer_is_not_taken_for_a_destroyed_one) {
    for (int value = 1; value <= 2; value++) {
        vkp_view sum = array_new(VKP_U32, 1);
        run_and_download(REDUCE(.input = ARRAY(VKP_U32, value), .output = sum), sum);
        assert_array(sum, value);
        arrays_release();
    }
}

TEST(exclusive_scan_in_place) {
    vkp_view values = ARRAY(VKP_U32, 3, 1, 4, 1, 5);
    check(SCAN(.input = values, .output = values, .exclusive = true));
    assert_array(values, 0, 3, 4, 8, 9);
}

TEST(capacity_overflow_is_reported) {
    member m = SELECT(.flags = ARRAY(VKP_U32, 1, 0, 1, 1, 0), .positions = array_new(VKP_U32, 2));
    check(m);
    assert_array(m.select.positions, 0, 2);
    assert_error(member_run(test_context(), m), VKP_ERROR_CAPACITY, "2");
}

TEST(descending_sort_is_not_a_reversal) {
    vkp_view positions = array_new(VKP_U32, 4);
    check(SORT(.keys = ARRAY(VKP_U32, 1, 2, 1, 2), .positions = positions, .descending = true));
    assert_array(positions, 1, 3, 0, 2);
}

/* At subgroup width 4, a GPU's workgroup has more subgroups than a subgroup has lanes. */
TEST(subgroup_totals_need_not_fit_one_subgroup) {
    test_use_tuning(VKP_TUNING_GPU_POLICY);
    vkp_view keys = fill_sequence(array_new(VKP_U32, 1000), 999, -1);
    check(SORT(.keys = keys, .output = keys));
    assert_same_bits(keys, fill_sequence(array_new(VKP_U32, 1000), 0, 1));
}

/* Lane i leaves each loop after i + 1 trips, with a value that its last trip made. */
TEST(a_lane_that_leaves_a_loop_early_keeps_its_result) {
    static const char *const loops[] = {
        "do sum += terms[k]; while (k++ < last);",
        "for (;;) { sum += terms[k]; if (k++ == last) break; }",
        "while ((sum += terms[k]) > 0u && k < last) k++;",
        "do sum = atomicAdd(sums[i], terms[k]) + terms[k]; while (k++ < last);",
        ("uint pair[2] = uint[](0u, 0u);\n"
         "do { sum = pair[k & 1u] + k + 1u; pair[~k & 1u] = sum; pair[k & 1u] = 99u; }\n"
         "while (k++ < last);"),
        ("do { uint once = 0u; do sum += terms[k + once]; while (++once < terms[0]); }\n"
         "while (k++ < last);")};
    for (size_t k = 0; k < LENGTH(loops); k++) {
        char body[256];
        (void)snprintf(body, sizeof body,
                       "uint sum = 0u, k = 0u, last = uint(i);\n%s\nsums[i] = sum;", loops[k]);
        test_note("with the loop %s", loops[k]);
        vkp_view sums = fill_constant(array_new(VKP_U32, 8), 0);
        vkp_view terms = fill_sequence(array_new(VKP_U32, 8), 1, 1);
        run_and_download(KERNEL(.body = body, .views = {{"sums", sums, VKP_READ_WRITE},
                                                        {"terms", terms, VKP_READ}}),
                         sums);
        assert_array(sums, 1, 3, 6, 10, 15, 21, 28, 36);
    }
}

/* Each lies just beside a tie, and on it once its low 31 bits have been rounded. */
TEST(a_large_unsigned_integer_is_rounded_once) {
    vkp_view floats = array_new(VKP_F32, 2);
    check(MAP(.input = ARRAY(VKP_U32, 0xC0000081, 0xC000017F), .output = floats));
    assert_array(floats, 0xC0000100, 0xC0000100);
}

/* With a copy of the branch for each element of a batch, SwiftShader runs out of memory. */
TEST(a_map_that_branches_compiles) {
    vkp_view sum = array_new(VKP_U32, 1);
    run_and_download(REDUCE(.input = fill_sequence(array_new(VKP_U32, 1000), 0, 1), .output = sum,
                            .fusion.map = "x > 0u ? 3u / x : 7u - x"),
                     sum);
    assert_array(sum, 12);
}

RUN_TESTS(CASE(init_is_not_an_identity), CASE(empty_input_gives_init),
          CASE(fold_outlasts_a_drivers_loop_cap), CASE(fold_keeps_its_order),
          CASE(accumulator_is_wider_than_the_elements), CASE(squares_of_halves_do_not_overflow),
          CASE(bit_count_sees_the_high_half), CASE(argmin_of_infinities),
          CASE(maximum_is_nan_wherever_the_nan_is), CASE(argmax_takes_the_first_of_equals),
          CASE(operator_is_not_assumed_to_commute), CASE(float_scan_is_the_same_on_every_run),
          CASE(empty_members_do_not_shift_results), CASE(misaligned_view),
          CASE(gather_needs_no_robust_buffer_access), CASE(dependent_members_run_in_order),
          CASE(two_recordings_keep_their_own_arguments),
          CASE(a_new_buffer_is_not_taken_for_a_destroyed_one), CASE(exclusive_scan_in_place),
          CASE(capacity_overflow_is_reported), CASE(descending_sort_is_not_a_reversal),
          CASE(subgroup_totals_need_not_fit_one_subgroup),
          CASE(a_lane_that_leaves_a_loop_early_keeps_its_result),
          CASE(a_large_unsigned_integer_is_rounded_once), CASE(a_map_that_branches_compiles))
