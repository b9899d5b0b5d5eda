// A sum, difference or product in the user's code for an ordered fold, which must match C's.
#input $is_product
#input $is_difference
#include "parts/exact_arithmetic.glsl"

K_REAL K_ROUTINE(const K_REAL a, const K_REAL b) {
#if $is_product
    return k_exact_product(a, b);
#elif $is_difference
    return k_exact_sum(a, k_negated(b));
#else
    return k_exact_sum(a, b);
#endif
}
