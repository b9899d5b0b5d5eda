/* What is special about floats: NaN, zeros, accuracy, and the same bits every time. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

static const uint64_t lengths[] = {1, 7, 100, 4097, 70001, 3 * LARGEST_TILE + 5};

static void check_nan(vkp_type type, vkp_op op) {
    if (op < VKP_OP_MIN)
        return;
    for (size_t k = 0; k < 3 * LENGTH(lengths); k++) {
        uint64_t n = lengths[k / 3];
        uint64_t at = (n - 1) * (k % 3) / 2;
        vkp_view input = fill_fractions(array_anywhere(type, n));
        view_set(input, 0,
                 real_number(op == VKP_OP_MIN || op == VKP_OP_ARGMIN ? -INFINITY : INFINITY));
        view_set(input, at + random_below(n - at), real_number(NAN));
        view_set(input, at, real_number(k % 2 ? NAN : -NAN));
        vkp_view value = array_new(type, 1);
        member m = REDUCE(.input = input, .op = op, .output = value);
        if (op >= VKP_OP_ARGMIN) {
            m.reduce.positions = array_new(VKP_U32, 1);
            arrays_upload();
            assert_ok(member_run(test_context(), m));
            array_download(m.reduce.positions);
            assert_array(m.reduce.positions, (double)at);
            array_download(value);
        } else {
            run_and_download(m, value);
        }
        assert_array(value, NAN);
        arrays_release();
    }
}

TEST(the_first_nan_wins_wherever_it_is) {
    for_each_type_and_op(FLOATS, VKP_OP_ARGMAX, check_nan);
}

TEST(negative_zero_is_less_than_positive_zero) {
    for (vkp_op op = VKP_OP_MIN; op <= VKP_OP_MAX; op++) {
        double winner = op == VKP_OP_MIN ? -0.0 : 0.0;
        for (size_t k = 0; k < LENGTH(lengths); k++) {
            vkp_view input = fill_constant(array_anywhere(VKP_F32, lengths[k]), -winner);
            vkp_view output = array_new(VKP_F32, 1);
            view_set(input, random_below(lengths[k]), real_number(winner));
            check(REDUCE(.input = input, .op = op, .output = output));
            assert_array(output, winner);
        }
    }
}

TEST(infinities_and_nan_pass_through_sums) {
    vkp_view input = fill_fractions(array_new(VKP_F32, 70001));
    vkp_view sum = array_new(VKP_F32, 1);
    view_set(input, 12345, real_number(INFINITY));
    run_and_download(REDUCE(.input = input, .output = sum), sum);
    assert_array(sum, INFINITY);
    view_set(input, 70000, real_number(-INFINITY));
    run_and_download(REDUCE(.input = input, .output = sum), sum);
    assert_array(sum, NAN);
}

static void assert_sum_is_accurate(vkp_view input) {
    vkp_view sum = array_new(VKP_F32, 1);
    run_and_download(REDUCE(.input = input, .output = sum), sum);
    host_view host = host_view_of(input);
    double exact = 0;
    double magnitudes = 0;
    for (uint64_t i = 0; i < host.count; i++) {
        double x = host_get(&host, i, 0).real;
        exact += x;
        magnitudes += fabs(x);
    }
    double got = view_get(sum, 0).real;
    if (!(fabs(got - exact) <= 1e-5 * magnitudes))
        test_fail("the sum is %.9g, not %.9g", got, exact);
    arrays_release();
}

TEST(sums_stay_accurate) {
    for (uint64_t n = 1000; n < 5000000; n *= 8) {
        test_note("with %zu elements", (size_t)n);
        assert_sum_is_accurate(fill_constant(array_new(VKP_F32, n), 0.1));
        assert_sum_is_accurate(fill_constant(array_laid_out(VKP_F32, n, (layout){1, 1}), 0.1));
        assert_sum_is_accurate(fill_fractions(array_new(VKP_F32, n)));
    }
    /* Each is the most that a large first element swallows from a batch of 1, 32 or 64. */
    static const double small_values[] = {1, 0.031, 0.0155};
    for (size_t k = 0; k < LENGTH(small_values); k++) {
        vkp_view swamped = fill_constant(array_new(VKP_F32, 1 << 20), small_values[k]);
        view_set(swamped, 0, real_number(0x1p24));
        assert_sum_is_accurate(swamped);
    }
}

typedef member member_maker(vkp_view input, vkp_view *result);

static member sum_of(vkp_view input, vkp_view *result) {
    *result = array_new(input.type, 1);
    return REDUCE(.input = input, .output = *result);
}

static member row_sums_of(vkp_view input, vkp_view *result) {
    uint64_t width = input.count / 7 + 1;
    *result = array_new(input.type, (input.count + width - 1) / width);
    return REDUCE(.input = input, .output = *result, .segments = {.width = width});
}

static member running_sums_of(vkp_view input, vkp_view *result) {
    *result = array_anywhere(input.type, input.count);
    return SCAN(.input = input, .output = *result);
}

/* Alone and aligned against merged with other work, on copies of every layout, several times. */
static void check_same_bits(member_maker *make, vkp_type type) {
    static const layout layouts[] = {{0, 0}, {1, 0}, {2, 0}, {7, 0}, {3, 2}};
    for (size_t k = 0; k < LENGTH(lengths); k++) {
        test_note("with %zu of %s", (size_t)lengths[k], vkp_type_name(type));
        vkp_view input = fill_fractions(array_new(type, lengths[k]));
        vkp_view alone;
        member lone = make(input, &alone);
        run_and_download(lone, alone);

        vkp_merger *merger = merger_of(
            &REDUCE(.input = array_new(VKP_U32, 50000), .output = array_new(VKP_U32, 1)), 1);
        vkp_view merged[LENGTH(layouts)];
        for (size_t copy = 0; copy < LENGTH(layouts); copy++)
            assert_ok(member_add(merger, make(array_copy(input, layouts[copy]), &merged[copy])));
        arrays_upload();
        for (int run = 0; run < 3; run++) {
            arrays_rewind();
            assert_ok(vkp_merger_run(merger));
            for (size_t copy = 0; copy < LENGTH(layouts); copy++) {
                array_download(merged[copy]);
                assert_same_bits(alone, merged[copy]);
            }
        }
        arrays_release();
    }
}

TEST(sums_have_the_same_bits_merged_and_at_any_address) {
    check_same_bits(sum_of, VKP_F32);
    check_same_bits(sum_of, VKP_F16);
}

TEST(segment_sums_have_the_same_bits_merged_and_at_any_address) {
    check_same_bits(row_sums_of, VKP_F32);
}

TEST(scans_have_the_same_bits_merged_and_at_any_address) {
    check_same_bits(running_sums_of, VKP_F32);
}

TEST(scans_have_the_same_bits_on_the_fallback_path) {
    enum {
        COUNT = 5 * LARGEST_TILE + 3
    };
    static float results[2][COUNT];
    for (int forced = 0; forced < 2; forced++) {
        test_use_tuning(forced ? VKP_TUNING_FORCE_FALLBACK : 0);
        random_seed(7);
        vkp_view values = fill_fractions(array_new(VKP_F32, COUNT));
        run_and_download(SCAN(.input = values, .output = values), values);
        memcpy(results[forced], host_view_of(values).data, sizeof results[forced]);
    }
    assert_memory_equal(results[0], results[1], sizeof results[0]);
}

/* A compiler that may reorder finds (x + 1024) - 1024 equal to every x. */
TEST(conditions_round_each_step) {
    static const char helpers[] =
        "bool survives(float v) { if ((v + big) - big == v) return true; return false; }\n"
        "void round_off(inout float v) { v = (v + big) - big; }\n"
        "bool is_round(float v) { float w = v; round_off(w); return w == v; }\n";
    static const char *const conditions[] = {"(x + big) - big == x", "survives(x)", "is_round(x)"};
    vkp_view input = ARRAY(VKP_F32, 0.1, 0.5, 0.3, 0.25, 0.7);
    for (size_t k = 0; k < LENGTH(conditions); k++) {
        vkp_view kept = array_new(VKP_F32, 2);
        run_and_download(SELECT(.input = input, .where = conditions[k], .output = kept,
                                .fusion = {.values = {{"big", vkp_f32(1024)}}, .helpers = helpers}),
                         kept);
        assert_array(kept, 0.5, 0.25);
    }
    vkp_view flags = array_new(VKP_U32, input.count);
    run_and_download(KERNEL(.body = "flags[i] = uint((x[i] + big) - big == x[i]);",
                            .views = {{"x", input, VKP_READ}, {"flags", flags, VKP_WRITE}},
                            .values = {{"big", vkp_f32(1024)}}),
                     flags);
    assert_array(flags, 0, 1, 0, 1, 0);
}

RUN_TESTS(CASE(the_first_nan_wins_wherever_it_is), CASE(negative_zero_is_less_than_positive_zero),
          CASE(infinities_and_nan_pass_through_sums), CASE(sums_stay_accurate),
          CASE(sums_have_the_same_bits_merged_and_at_any_address),
          CASE(segment_sums_have_the_same_bits_merged_and_at_any_address),
          CASE(scans_have_the_same_bits_merged_and_at_any_address),
          CASE(scans_have_the_same_bits_on_the_fallback_path), CASE(conditions_round_each_step))
