/* exp, log, sin and their kin for doubles, against C's for long doubles. */
#include "support/program.h"
#include "support/random.h"

#include <float.h>
#include <math.h>

enum {
    COUNT = 30000,
    MOST_ULPS = 4 /* docs/floats.md promises it */
};

static const double SPECIALS[] = {
    0.0, -0.0, 1,    -1,    2,     -2,     0.5,     -3,   INFINITY, -INFINITY,
    NAN, 710,  -745, 1e-60, 1e300, 1e-310, DBL_MAX, M_PI, M_PI_2,   0x1.6ac5b262ca1ffp+849};

static double random_argument(uint64_t i) {
    static const int exponent_ranges[][2] = {{-2, 1}, {-30, 10}, {-1074, 1023}, {0, 25}};
    const int *range = exponent_ranges[i % LENGTH(exponent_ranges)];
    double value = ldexp(1 + random_fraction(), (int)random_between(range[0], range[1]));
    if (i % 7 == 0)
        value = 1 + ldexp(random_fraction() - 0.5, -(int)random_below(50));
    if (i % 11 == 0)
        value = round(value) * (i % 2 ? M_PI_2 : 1);
    return random_one_in(3) ? -value : value;
}

static void assert_close(const char *map, double x, double y, double got, long double exact) {
    double nearest = (double)exact;
    long double ulp = fmax(
        ldexp(1, ilogb(isfinite(nearest) && nearest != 0 ? nearest : DBL_MIN) - 52), 0x1p-1074);
    bool right = isnan(nearest) ? isnan(got)
                                : (got == nearest || fabsl(got - exact) <= MOST_ULPS * ulp) &&
                                      !signbit(got) == !signbit(nearest);
    if (!right)
        test_fail("%s of x = %a, y = %a is %a, and should be %a", map, x, y, got, nearest);
}

/* The first elements pair each special with each. */
static void check_function(const char *map, long double (*unary)(long double),
                           long double (*binary)(long double, long double)) {
    vkp_view x = array_new(VKP_F64, COUNT);
    vkp_view y = array_new(VKP_F64, COUNT);
    vkp_view output = array_new(VKP_F64, COUNT);
    for (uint64_t i = 0; i < COUNT; i++) {
        bool is_special = i < LENGTH(SPECIALS) * LENGTH(SPECIALS);
        view_set(x, i,
                 real_number(is_special ? SPECIALS[i % LENGTH(SPECIALS)] : random_argument(i)));
        view_set(y, i,
                 real_number(is_special ? SPECIALS[i / LENGTH(SPECIALS)] : random_argument(i / 5)));
    }
    run_and_download(
        MAP(.input = x, .fusion = {.map = map, .operands = {{"y", y}}}, .output = output), output);
    for (uint64_t i = 0; i < COUNT; i++) {
        double a = view_get(x, i).real;
        double b = view_get(y, i).real;
        assert_close(map, a, b, view_get(output, i).real, unary ? unary(a) : binary(a, b));
    }
    arrays_release();
}

#define CHECK(name) check_function(#name "(x)", name##l, NULL)

TEST(exponentials_and_logarithms) {
    CHECK(exp);
    CHECK(exp2);
    CHECK(log);
    CHECK(log2);
    check_function("pow(x, y)", NULL, powl);
}

TEST(circular_functions) {
    CHECK(sin);
    CHECK(cos);
    CHECK(tan);
    CHECK(asin);
    CHECK(acos);
    CHECK(atan);
    check_function("atan(x, y)", NULL, atan2l);
}

TEST(hyperbolic_functions) {
    CHECK(sinh);
    CHECK(cosh);
    CHECK(tanh);
    CHECK(asinh);
    CHECK(acosh);
    CHECK(atanh);
}

TEST(they_nest_take_vectors_and_have_double_literals) {
    vkp_view input = ARRAY(VKP_VECTOR(VKP_F64, 2), 1e-60, 180);
    vkp_view output = array_new(input.type, 1);
    run_and_download(MAP(.input = input, .output = output,
                         .fusion.map = "dvec2(pow(exp(log(x)).x, 0.1), degrees(radians(x.y)))"),
                     output);
    host_view got = host_view_of(output);
    assert_true(fabs(host_get(&got, 0, 0).real / 1e-6 - 1) < 1e-14);
    assert_true(fabs(host_get(&got, 0, 1).real / 180 - 1) < 1e-15);
}

TEST(kernels_have_them_unless_they_bring_their_own) {
    vkp_view values = ARRAY(VKP_F64, 1e-60);
    member m = KERNEL(.views = {{"v", values, VKP_READ_WRITE}}, .body = "v[i] = round(log(v[i]));");
    run_and_download(m, values);
    assert_array(values, -138);
    m.kernel.helpers = "double log(double x) { return x / 2; }";
    run_and_download(m, values);
    assert_array(values, -69);
}

RUN_TESTS(CASE(exponentials_and_logarithms), CASE(circular_functions), CASE(hyperbolic_functions),
          CASE(they_nest_take_vectors_and_have_double_literals),
          CASE(kernels_have_them_unless_they_bring_their_own))
