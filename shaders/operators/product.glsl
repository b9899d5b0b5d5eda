// The product of floats. A part of the input may overflow or underflow although the whole does not,
// and infinity times zero is NaN. So the state's fields are a significand and an exponent apart.
#input $value
#input $significands  the types of the two fields
#input $exponents
#include "parts/float_parts.glsl"
#define K_STATE k_state
#define K_STRUCT k_state
#include "parts/struct.glsl"

// An exponent that gets this far from 0 stays there, as an infinity or a zero would in a loop.
const int k_lost = 1 << 29;

K_STATE k_identity() { return K_STATE($significands(1), $exponents(0)); }

K_STATE k_enter(const K_VALUE value, const Position i) {
    K_STATE state = K_STATE($significands(value), $exponents(0));
    [[unroll]] for (uint c = 0; c < ${value.components}; c++)
        K_COMPONENT(state.significand, c) = k_split(K_COMPONENT(state.significand, c), K_COMPONENT(state.exponent, c));
    return state;
}

K_STATE k_combine(K_STATE a, const K_STATE b) {
    [[unroll]] for (uint c = 0; c < ${value.components}; c++) {
        K_REAL product = K_COMPONENT(a.significand, c) * K_COMPONENT(b.significand, c);
        bool carries = abs(product) >= 2;
        int earlier = K_COMPONENT(a.exponent, c);
        int later = K_COMPONENT(b.exponent, c);
        int sum = mix(earlier + later + int(carries), later, abs(later) >= k_lost);
        K_COMPONENT(a.significand, c) = mix(product, product * 0.5, carries);
        K_COMPONENT(a.exponent, c) = mix(sum, earlier, abs(earlier) >= k_lost);
    }
    return a;
}

K_VALUE k_leave(K_STATE state) {
    [[unroll]] for (uint c = 0; c < ${value.components}; c++)
        K_COMPONENT(state.significand, c) = k_join(K_COMPONENT(state.significand, c), K_COMPONENT(state.exponent, c), 0);
    return K_VALUE(state.significand);
}
