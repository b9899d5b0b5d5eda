// Takes floats apart and puts them together through their bits, so that subnormals survive on a
// device that flushes them.
#input $real  float or double
#define K_REAL $real
#define K_REAL_BITS ${real.bits}
#define K_FRACTION_BITS ${real.fraction_bits}

const K_REAL_BITS k_sign_bit = K_REAL_BITS(1) << (${real.width} - 1);
const K_REAL_BITS k_fraction_mask = (K_REAL_BITS(1) << K_FRACTION_BITS) - 1;
const int k_bias = (1 << (${real.width} - K_FRACTION_BITS - 2)) - 1;

K_REAL_BITS k_magnitude_bits(const K_REAL x) { return ${real.to_bits}(x) & ~k_sign_bit; }
int k_exponent_field(const K_REAL x) { return int(k_magnitude_bits(x) >> K_FRACTION_BITS); }

// Zero, infinity or NaN.
bool k_is_special(const K_REAL x) { return k_magnitude_bits(x) == 0 || k_exponent_field(x) > 2 * k_bias; }

K_REAL k_with_sign_of(const K_REAL x, const K_REAL_BITS magnitude) {
    return ${real.from_bits}(${real.to_bits}(x) & k_sign_bit | magnitude);
}

K_REAL k_negated(const K_REAL x) { return ${real.from_bits}(${real.to_bits}(x) ^ k_sign_bit); }

// Replaces the exponent field.
K_REAL k_with_field(const K_REAL x, const int field) {
    return k_with_sign_of(x, ${real.to_bits}(x) & k_fraction_mask | K_REAL_BITS(field) << K_FRACTION_BITS);
}

// Returns a significand from 1 up to 2, with the sign of x. A special x stays as it is.
K_REAL k_split(const K_REAL x, out int exponent) {
    bool is_subnormal = k_exponent_field(x) == 0;
    K_REAL whole = k_with_sign_of(x, ${real.to_bits}(K_REAL(k_magnitude_bits(x) & k_fraction_mask)));
    K_REAL normal = mix(x, whole, is_subnormal);
    exponent = k_exponent_field(normal) - k_bias - int(is_subnormal) * (k_bias - 1 + K_FRACTION_BITS);
    exponent = mix(exponent, 0, k_is_special(x));
    return mix(k_with_field(normal, k_bias), x, k_is_special(x));
}

// The reverse of k_split, rounded to the nearest. If the significand was itself rounded, excess is
// the sign of what its magnitude lost. That decides a tie, so that the result is rounded only once.
K_REAL k_join(const K_REAL significand, const int exponent, const int excess) {
    K_REAL units = abs(k_with_field(significand, clamp(exponent + 2 * k_bias - 1 + K_FRACTION_BITS, 1, 2 * k_bias)));
    units = min(units, K_REAL(k_fraction_mask + 1));
    K_REAL rounded = roundEven(units);
    rounded = mix(rounded, units + 0.5 * excess, abs(units - rounded) == 0.5 && excess != 0);
    K_REAL result = k_with_field(significand, clamp(exponent + k_bias, 1, 2 * k_bias));
    result = mix(result, k_with_sign_of(significand, K_REAL_BITS(rounded)), exponent + k_bias < 1);
    result = mix(result, k_with_sign_of(significand, ~k_sign_bit & ~k_fraction_mask), exponent > k_bias);
    return mix(result, significand, k_is_special(significand));
}
