/* Scatter with a sum, min or max of floats, whose bits depend on no order. */
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <float.h>
#include <math.h>

typedef struct format {
    vkp_type type;
    int precision;
    int least_exponent; /* of the smallest subnormal */
    int greatest_exponent;
} format;

static const format F16 = {VKP_F16, 11, -24, 15};
static const format BF16 = {VKP_BF16, 8, -133, 127};
static const format F32 = {VKP_F32, 24, -149, 127};
static const format F64 = {VKP_F64, 53, -1074, 1023};

static member scatter_of(vkp_op op, vkp_view input, vkp_view indices, uint64_t cells) {
    return SCATTER(.input = input, .indices = indices, .op = op,
                   .output = with_any_nan(array_anywhere(input.type, cells)));
}

/* Each cell has a scale of its own, from the subnormals up. Its terms are whole multiples of that
 * and fill the significand, so their sum must be rounded. */
static member sums_at_every_scale(format f, uint64_t n, uint64_t cells) {
    member m = scatter_of(VKP_OP_SUM, array_anywhere(f.type, n),
                          array_of_indices(VKP_U32, n, cells), cells);
    uint64_t scales = (uint64_t)(f.greatest_exponent - f.least_exponent - f.precision - 16);
    int64_t most = (INT64_C(1) << f.precision) - 1;
    for (uint64_t i = 0; i < n; i++) {
        int scale = f.least_exponent + (int)(view_get(m.scatter.indices, i).bits * 7 % scales);
        view_set(m.scatter.input, i,
                 real_number(ldexp((double)random_between(-most, most), scale)));
    }
    return m;
}

static void add_exact_sums(format f) {
    static const uint64_t shapes[][2] = {{0, 5},      {1, 1},        {50, 300},   {9001, 1},
                                         {9001, 300}, {70001, 9001}, {200001, 3}, {70001, 70001}};
    for (size_t k = 0; k < 2 * LENGTH(shapes); k++) {
        member m = sums_at_every_scale(f, shapes[k / 2][0], shapes[k / 2][1]);
        m.scatter.keep_output = k % 2;
        /* Old values of like size, and some that no arithmetic would leave alone. */
        for (uint64_t i = 0; k % 2 && i < m.scatter.input.count; i += 3)
            view_set(m.scatter.output, view_get(m.scatter.indices, i).bits,
                     view_get(m.scatter.input, i));
        program_add(m);
    }
}

static void check_special_sums(format f) {
    const double tiny = ldexp(1, f.least_exponent);
    const double huge = ldexp(2 - ldexp(2, -f.precision), f.greatest_exponent);
    const double half = ldexp(1, -f.precision); /* of the last place of 1 */
    const struct {
        double terms[3];
        double sum;
    } cells[] = {{{INFINITY, 1, huge}, INFINITY},
                 {{-INFINITY, huge, huge}, -INFINITY},
                 {{INFINITY, -INFINITY, 1}, NAN},
                 {{1, NAN, INFINITY}, NAN},
                 {{huge, huge, -huge}, huge},
                 {{-huge, -huge, 0}, -INFINITY},
                 {{huge, -huge, 0}, 0},
                 {{tiny, tiny, tiny}, 3 * tiny},
                 {{1, half, 0}, 1},
                 {{1, half, half}, 1 + 2 * half},
                 {{1, half, half / 4}, 1 + 2 * half},
                 {{-1 - 2 * half, -half, 0}, -1 - 4 * half},
                 {{1, half, -1}, half}};
    member m = scatter_of(VKP_OP_SUM, array_new(f.type, 3 * LENGTH(cells)),
                          array_new(VKP_U32, 3 * LENGTH(cells)), LENGTH(cells) + 1);
    double sums[LENGTH(cells) + 1] = {0};
    for (size_t i = 0; i < 3 * LENGTH(cells); i++) {
        view_set(m.scatter.input, i, real_number(cells[i / 3].terms[i % 3]));
        view_set(m.scatter.indices, i, unsigned_number(i / 3));
        sums[i / 3] = cells[i / 3].sum;
    }
    run_and_download(m, m.scatter.output);
    assert_array_holds(m.scatter.output, sums, LENGTH(sums));
}

static void check_sums(format f) {
    skip_without(f.type);
    check_special_sums(f);
    add_exact_sums(f);
    program_check_merged();
}

TEST(sums_of_f32_are_rounded_once) {
    check_sums(F32);
}

TEST(sums_of_f64_are_rounded_once) {
    check_sums(F64);
}

TEST(sums_of_f16_are_rounded_once) {
    check_sums(F16);
}

TEST(sums_of_bf16_are_rounded_once) {
    check_sums(BF16);
}

static void swap_elements(vkp_view view, uint64_t a, uint64_t b) {
    number first = view_get(view, a);
    view_set(view, a, view_get(view, b));
    view_set(view, b, first);
}

TEST(terms_of_any_size_stay_within_the_bound_in_any_order) {
    enum {
        COUNT = 200001,
        CELLS = 5
    };
    member m = scatter_of(VKP_OP_SUM, array_new(VKP_F32, COUNT),
                          array_of_indices(VKP_U32, COUNT, CELLS), CELLS);
    double exact[CELLS] = {0};
    for (uint64_t i = 0; i < COUNT; i++) {
        /* The largest terms cancel, and leave the sum to ones that are 2^20 to 2^60 times less. */
        double term = ldexp(random_fraction(), -(int)random_between(20, 60));
        if (i < 2 * (uint64_t)CELLS) {
            term = i < CELLS ? 1 : -1;
            view_set(m.scatter.indices, i, unsigned_number(i % CELLS));
        }
        view_set(m.scatter.input, i, real_number(term));
        exact[view_get(m.scatter.indices, i).bits] += view_get(m.scatter.input, i).real;
    }
    run_and_download(m, m.scatter.output);
    for (uint64_t c = 0; c < CELLS; c++)
        if (!(fabs(view_get(m.scatter.output, c).real - exact[c]) <=
              0x1p-28 + exact[c] * FLT_EPSILON / 2))
            test_fail("a sum of %a became %a", exact[c], view_get(m.scatter.output, c).real);

    vkp_view first = m.scatter.output;
    m.scatter.output = array_new(VKP_F32, CELLS);
    for (uint64_t i = 0; i < COUNT; i++) {
        uint64_t other = random_below(i + 1);
        swap_elements(m.scatter.input, i, other);
        swap_elements(m.scatter.indices, i, other);
    }
    run_and_download(m, m.scatter.output);
    assert_same_bits(first, m.scatter.output);
}

static void check_extremes(vkp_type type, vkp_op op) {
    for (uint64_t n = 0; n < LARGEST_TILE; n = 6 * n + 1) {
        for (int keep = 0; keep < 2; keep++) {
            uint64_t cells = 1 + n / (1 + random_size(20));
            member m =
                scatter_of(op, array_of_keys(type, n), array_of_indices(VKP_U32, n, cells), cells);
            m.scatter.keep_output = keep;
            program_add(m);
        }
    }
    program_check_merged();
}

TEST(min_and_max_of_f32) {
    check_extremes(VKP_F32, VKP_OP_MIN);
    check_extremes(VKP_F32, VKP_OP_MAX);
}

TEST(min_and_max_of_the_other_floats) {
    skip_without(VKP_F16);
    check_extremes(VKP_F16, VKP_OP_MAX);
    check_extremes(VKP_BF16, VKP_OP_MIN);
    skip_without(VKP_F64);
    check_extremes(VKP_F64, VKP_OP_MIN);
}

TEST(sums_of_rows_with_a_bad_index_and_a_count) {
    static const uint64_t widths[] = {1, 3, 64, 1001};
    for (size_t k = 0; k < LENGTH(widths); k++) {
        uint64_t rows = 40000 / widths[k];
        member m = scatter_of(VKP_OP_SUM, array_for(VKP_OP_SUM, VKP_F32, rows * widths[k]),
                              array_of_indices(VKP_U32, rows, 20), 21 * widths[k]);
        view_set(m.scatter.indices, rows / 2, whole_number(21));
        m.scatter.width = widths[k];
        m.scatter.count = array_holding(VKP_U32, 30001);
        program_add(m);
        program_check_merged();
    }
}

RUN_TESTS(CASE(sums_of_f32_are_rounded_once), CASE(sums_of_f64_are_rounded_once),
          SLOW_CASE(sums_of_f16_are_rounded_once), CASE(sums_of_bf16_are_rounded_once),
          CASE(terms_of_any_size_stay_within_the_bound_in_any_order), CASE(min_and_max_of_f32),
          SLOW_CASE(min_and_max_of_the_other_floats),
          CASE(sums_of_rows_with_a_bad_index_and_a_count))
