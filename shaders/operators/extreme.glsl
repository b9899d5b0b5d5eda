// min, or max if K_GREATEST, as the least of the components' ranks. NaN gets the winning rank, so
// any order of combination gives the same bits.

K_RANK k_flip(K_RANK rank) { return rank ^ k_top_rank * K_GREATEST; }

K_STATE k_identity() { return K_STATE(k_flip(k_rank(K_GREATEST != 0 ? k_least : k_greatest))); }
K_STATE k_combine(K_STATE a, K_STATE b) { return min(a, b); }

K_STATE k_enter(K_VALUE value, uint64_t i) {
    K_STATE state = K_STATE(0);
    VKP_UNROLL(K_COMPONENTS, c, {
        K_RANK bits = K_GET_BITS(value, c);
        K_RANK rank = mix(k_flip(k_rank(bits)), K_RANK(0), k_is_nan(bits));
        K_SET_BITS(state, c, rank);
    })
    return state;
}

K_VALUE k_leave(K_STATE state) {
    K_VALUE value = K_VALUE(0);
    VKP_UNROLL(K_COMPONENTS, c, {
        K_RANK bits = k_unrank(k_flip(K_GET_BITS(state, c)));
        K_SET_BITS(value, c, bits);
    })
    return value;
}
