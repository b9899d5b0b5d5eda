// min or max, as the least of the components' ranks. NaN gets the winning rank, so any order of
// combination gives the same bits.
#input $value
#input $seeks_greatest
#include "parts/rank.glsl"
#define K_STATE ${value.register}

#if $seeks_greatest
K_RANK k_flip(const K_RANK rank) { return rank ^ k_top_rank; }
K_STATE k_identity() { return K_STATE(k_flip(k_rank(k_least))); }
#else
K_RANK k_flip(const K_RANK rank) { return rank; }
K_STATE k_identity() { return K_STATE(k_rank(k_greatest)); }
#endif

K_STATE k_combine(const K_STATE a, const K_STATE b) { return min(a, b); }

K_STATE k_enter(const K_VALUE value, const Position i) {
    K_STATE state = K_STATE(${value.to_bits}(value));
    [[unroll]] for (uint c = 0; c < ${value.components}; c++) {
        K_RANK bits = K_COMPONENT(state, c);
        K_COMPONENT(state, c) = mix(k_flip(k_rank(bits)), K_RANK(0), k_is_nan(bits));
    }
    return state;
}

K_VALUE k_leave(K_STATE state) {
    [[unroll]] for (uint c = 0; c < ${value.components}; c++)
        K_COMPONENT(state, c) = k_unrank(k_flip(K_COMPONENT(state, c)));
    return ${value.from_bits}(${value.bits}(state));
}
#define K_IS_PLAIN
