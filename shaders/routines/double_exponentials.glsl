// exp, log and the functions that are made of them, for doubles. Each reduces its argument to a small
// range, and sums a Taylor series there.
const dvec2 k_ln2 = dvec2(0.6931471805599453lf, 2.3190468138462996e-17lf);
const dvec2 k_inverse_ln2 = dvec2(1.4426950408889634lf, 2.0355273740931033e-17lf);

// exp(r) - 1, for r up to ln(2) / 2 either way.
double k_small_expm1(const double r) {
    double series = 1;
    [[unroll]] for (uint n = 0; n < 12; n++)
        series = 1 + series * (r * (1.0lf / (14 - n)));
    return r + r * (r * 0.5lf * series);
}

// Returns exp(x - k * ln(2)) - 1, for the whole number k that makes it small.
double k_reduced_expm1(const dvec2 x, out int k) {
    double high = clamp(x.x, -800.0lf, 800.0lf);
    double whole = roundEven(high * k_inverse_ln2.x);
    k = int(whole);
    // The first part of ln(2) has 32 bits, so its product is exact.
    double r = (high - whole * 0.6931471803691238lf) + (mix(0.0lf, x.y, high == x.x) - whole * 1.9082149292705877e-10lf);
    return k_small_expm1(r);
}

// exp(x) * 2^shift, which may be finite although exp(x) is not.
double k_scaled_exp(const dvec2 x, const int shift) {
    int k, exponent;
    double significand = k_split(1 + k_reduced_expm1(x, k), exponent);
    return mix(k_join(significand, exponent + k + shift, 0), x.x, k_is_nan(x.x));
}

// For x up to 100.
double k_expm1(const double x) {
    int k;
    double small = k_reduced_expm1(dvec2(x, 0), k);
    double scale = k_with_field(1.0lf, k + k_bias);
    return small * scale + (scale - 1);
}

// Splits a positive, finite x into m * 2^k with m near 1, and returns log(m).
dvec2 k_reduced_log(const double x, out int k) {
    double m = k_split(x, k);
    k += int(m > 1.4142135623730951lf);
    m = mix(m, m * 0.5lf, m > 1.4142135623730951lf);
    // log(m) = 2 (s + s^3 / 3 + s^5 / 5 + ...), where s = (m - 1) / (m + 1).
    dvec2 divisor = k_two_sum(m, 1);
    double inverse = 1 / divisor.x;
    double quotient = (m - 1) * inverse;
    dvec2 s = k_two_sum(quotient, k_add(dvec2(m - 1, 0), -k_multiply(dvec2(quotient, 0), divisor)).x * inverse);
    dvec2 square = k_multiply(s, s);
    double tail = 0;
    [[unroll]] for (uint n = 0; n < 11; n++)
        tail = (tail + 2.0lf / (25 - 2 * n)) * square.x;
    dvec2 factor = k_add(dvec2(0.6666666666666666lf, 3.700743415417188e-17lf), dvec2(tail, 0));
    return k_add(2 * s, k_multiply(k_multiply(square, s), factor));
}

dvec2 k_long_log(const double x) {
    int k;
    dvec2 reduced = k_reduced_log(x, k);
    return k_add(k_multiply(dvec2(k, 0), k_ln2), reduced);
}

// Replaces a logarithm if its argument is zero, negative, infinite or NaN.
double k_checked_log(const double x, const double logarithm) {
    double special = mix(x, -k_infinity(), k_magnitude_bits(x) == 0);
    return mix(mix(logarithm, special, k_is_special(x)), k_nan(), k_is_negative(x) && k_magnitude_bits(x) != 0);
}

double k_exp(const double x) { return k_scaled_exp(dvec2(x, 0), 0); }
double k_log(const double x) { return k_checked_log(x, k_long_log(x).x); }

double k_exp2(const double x) {
    return mix(k_scaled_exp(k_multiply(dvec2(clamp(x, -1200.0lf, 1200.0lf), 0), k_ln2), 0), x, k_is_nan(x));
}

double k_log2(const double x) {
    int k;
    dvec2 reduced = k_reduced_log(x, k);
    return k_checked_log(x, k_add(dvec2(k, 0), k_multiply(reduced, k_inverse_ln2)).x);
}

// The special cases are those of C.
double k_pow(const double x, const double y) {
    bool is_whole = floor(y) == y && (k_exponent_field(y) > 0 || k_magnitude_bits(y) == 0);
    bool is_odd = is_whole && floor(y * 0.5lf) != y * 0.5lf;
    double base = k_with_sign_of(1.0lf, k_magnitude_bits(x));
    // Beyond 1e22 an exponent overflows with any base but 1, and would overflow the product here.
    double magnitude = k_scaled_exp(k_multiply(k_long_log(base), dvec2(clamp(y, -1e22lf, 1e22lf), 0)), 0);
    double extreme = mix(k_infinity(), 0.0lf, (k_magnitude_bits(x) == 0) != k_is_negative(y));
    magnitude = mix(magnitude, extreme, k_is_special(x));
    double result = mix(magnitude, k_negated(magnitude), is_odd && k_is_negative(x));
    result = mix(result, k_nan(), k_is_nan(x) || k_is_nan(y) || (k_is_negative(x) && !k_is_special(x) && !is_whole));
    return mix(result, 1.0lf, x == 1 || k_magnitude_bits(y) == 0);
}

// log(1 + x). The second term makes up for the rounding of the sum.
double k_log1p(const double x) {
    dvec2 sum = k_two_sum(1, x);
    return k_checked_log(sum.x, k_add(k_long_log(sum.x), dvec2(sum.y / sum.x, 0)).x);
}

double k_sinh(const double x) {
    double t = k_expm1(min(abs(x), 22.0lf));
    return k_odd(x, mix(k_scaled_exp(dvec2(abs(x), 0), -1), 0.5lf * (t + t / (t + 1)), abs(x) < 22));
}

double k_cosh(const double x) {
    double half_exp = k_scaled_exp(dvec2(abs(x), 0), -1);
    return mix(half_exp, half_exp + 0.25lf / half_exp, abs(x) < 22);
}

double k_tanh(const double x) {
    double t = k_expm1(2 * min(abs(x), 22.0lf));
    return k_odd(x, t / (t + 2));
}

double k_asinh(const double x) {
    double a = abs(x);
    return k_odd(x, a > 1e9lf ? k_log(a) + k_ln2.x : k_log1p(a + a * a / (1 + sqrt(1 + a * a))));
}

double k_acosh(const double x) {
    double t = x - 1;
    return mix(k_nan(), x > 1e9lf ? k_log(x) + k_ln2.x : k_log1p(t + sqrt(t * (t + 2))), x >= 1);
}

double k_atanh(const double x) {
    double a = abs(x);
    double inside = 0.5lf * k_log1p(2 * a / (1 - a));
    return mix(k_odd(x, mix(inside, k_infinity(), a == 1)), k_nan(), a > 1);
}
