// Sums and products as IEEE 754 has them, also on a device that flushes subnormals.
#include "parts/float_parts.glsl"

// A float whose exponent field is at least this is a multiple of the smallest normal float, and so
// is any sum of such floats.
const int k_coarse_field = K_FRACTION_BITS + 1;

K_REAL k_scaled(const K_REAL x, const int by) {
    int exponent;
    K_REAL significand = k_split(x, exponent);
    return k_join(significand, exponent + by, 0);
}

K_REAL k_exact_sum(const K_REAL a, const K_REAL b) {
    // Beside a term this large, a subnormal one does not change the rounded sum.
    if (max(k_exponent_field(a), k_exponent_field(b)) > 2 * k_coarse_field + 2)
        return a + b;
    return k_scaled(k_scaled(a, k_bias) + k_scaled(b, k_bias), -k_bias);
}

K_REAL_BITS k_whole_significand(const K_REAL x) { return (k_magnitude_bits(x) & k_fraction_mask) + k_fraction_mask + 1; }

K_REAL k_exact_product(const K_REAL a, const K_REAL b) {
    K_REAL quick = a * b;
    if (min(k_exponent_field(a), k_exponent_field(b)) > 0 && k_exponent_field(quick) > 1)
        return quick;
    int a_exponent, b_exponent, carry;
    K_REAL a_significand = k_split(a, a_exponent);
    K_REAL b_significand = k_split(b, b_exponent);
    K_REAL significand = k_split(a_significand * b_significand, carry);
    // The rounding error is small, so the low bits of the integer product show it.
    K_REAL_BITS error = k_whole_significand(a_significand) * k_whole_significand(b_significand) -
                        (k_whole_significand(significand) << (K_FRACTION_BITS + carry));
    int excess = int(error != 0) * (1 - 2 * int(error >= k_sign_bit));
    return k_join(significand, a_exponent + b_exponent + carry, excess);
}
