// A float as a narrower one, rounded once to the nearest. Drivers round twice, round towards zero,
// flush subnormals, or skip the rounding if the result is widened again. So this uses only bits.
#input $operand
#input $result
#input $real  the operand's type
#include "parts/float_parts.glsl"

$result K_ROUTINE(const $operand x) {
    const int dropped_bits = K_FRACTION_BITS - ${result.fraction_bits};
    const int bias = (1 << (${result.width} - ${result.fraction_bits} - 2)) - 1;
    const uint infinity = uint(2 * bias + 1) << ${result.fraction_bits};
    const K_REAL_BITS one = 1;
    K_REAL_BITS fraction = k_magnitude_bits(x) & k_fraction_mask;
    K_REAL_BITS significand = fraction | one << K_FRACTION_BITS;
    int field = min(k_exponent_field(x) - k_bias + bias, 2 * bias + 1);
    // A subnormal result drops more bits. A carry out of the kept ones raises the exponent.
    int dropped = min(dropped_bits + max(1 - field, 0), K_FRACTION_BITS + 2);
    K_REAL_BITS nudge = (one << (dropped - 1)) - 1 + (significand >> dropped & 1);
    uint kept = uint((significand + nudge) >> dropped);
    uint magnitude = min((uint(max(field, 1) - 1) << ${result.fraction_bits}) + kept, infinity);
    uint quiet_nan = infinity | infinity >> 1 | uint(fraction >> dropped_bits);
    magnitude = mix(magnitude, quiet_nan, k_magnitude_bits(x) > (~k_sign_bit & ~k_fraction_mask));
    uint sign = uint(${operand.to_bits}(x) >> (${operand.width} - 1)) << (${result.width} - 1);
    return ${result.from_bits}(${result.bits}(sign | magnitude));
}
