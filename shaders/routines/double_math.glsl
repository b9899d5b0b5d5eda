// One of GLSL's functions that take no double, for a double.
#input $function  its name
#input $operands
#include "parts/float_parts.glsl"

double k_infinity() { return uint64BitsToDouble(0x7FF0000000000000ul); }
double k_nan() { return uint64BitsToDouble(0x7FF8000000000000ul); }
bool k_is_nan(const double x) { return k_magnitude_bits(x) > 0x7FF0000000000000ul; }
bool k_is_negative(const double x) { return doubleBitsToInt64(x) < 0; }

// Completes an odd function that is close to x near zero, given its value for the magnitude of x.
double k_odd(const double x, const double of_magnitude) {
    return mix(x, mix(of_magnitude, k_negated(of_magnitude), k_is_negative(x)), abs(x) > 1e-9lf);
}

#include "routines/double_pairs.glsl"
#include "routines/double_exponentials.glsl"
#include "routines/double_angles.glsl"

#if $operands == 1
double K_ROUTINE(const double x) { return k_$function(x); }
#else
double K_ROUTINE(const double x, const double y) { return k_$function(x, y); }
#endif
