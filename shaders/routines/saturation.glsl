// A float as an integer. It saturates, and NaN gives 0. Vulkan leaves both undefined.
#input $operand
#input $result
#input $real  the operand's type, or float for f16
#include "parts/float_parts.glsl"

$result K_ROUTINE(const $operand value) {
    const $result least = $result(${result.is_signed}) << $result(${result.width} - 1);
    const K_REAL above = K_REAL(exp2(float(${result.width} - ${result.is_signed})));
    K_REAL x = K_REAL(value);
    bool is_nan = k_magnitude_bits(x) > (~k_sign_bit & ~k_fraction_mask);
    bool is_high = x >= above && !is_nan;
    bool is_low = x <= -above * ${result.is_signed} && !is_nan;
    $result inside = $result(${result.promoted}(mix(x, K_REAL(0), is_nan || is_high || is_low)));
    return mix(mix(inside, least, is_low), ~least, is_high);
}
