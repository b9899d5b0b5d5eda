// argmin, or argmax if K_GREATEST: the least rank wins, then the lowest position. The state's
// fields (generated) are rank, bits and position, each with the value's components.

#if K_COMPONENTS == 1
#define K_COMPONENT(vector, c) vector
#else
#define K_COMPONENT(vector, c) vector[c]
#endif

K_STATE k_identity() {
    return K_STATE(K_RANKS(k_top_rank), K_RANKS(K_GREATEST != 0 ? k_least : k_greatest),
                   K_POSITIONS(VKP_NO_POSITION));
}

#define K_TAKE_WHERE(condition) \
    VKP_UNROLL(K_COMPONENTS, c, { \
        bool better = condition; \
        K_COMPONENT(a.rank, c) = mix(K_COMPONENT(a.rank, c), K_COMPONENT(b.rank, c), better); \
        K_COMPONENT(a.bits, c) = mix(K_COMPONENT(a.bits, c), K_COMPONENT(b.bits, c), better); \
        K_COMPONENT(a.position, c) = \
            mix(K_COMPONENT(a.position, c), K_COMPONENT(b.position, c), better); \
    })

K_STATE k_combine(K_STATE a, K_STATE b) {
    K_TAKE_WHERE(mix(K_COMPONENT(b.rank, c) < K_COMPONENT(a.rank, c),
                     K_COMPONENT(b.position, c) < K_COMPONENT(a.position, c),
                     K_COMPONENT(b.rank, c) == K_COMPONENT(a.rank, c)))
    return a;
}

// Between real elements in order, ties need no look at the positions.
#define K_HAS_APPEND
K_STATE k_append(K_STATE a, K_STATE b) {
    K_TAKE_WHERE(K_COMPONENT(b.rank, c) < K_COMPONENT(a.rank, c))
    return a;
}

K_STATE k_enter(K_VALUE value, uint64_t i) {
    K_STATE state = K_STATE(K_RANKS(0), K_RANKS(0), K_POSITIONS(i));
    VKP_UNROLL(K_COMPONENTS, c, {
        K_RANK bits = K_GET_BITS(value, c);
        K_RANK rank = k_rank_with_equal_zeros(bits) ^ k_top_rank * K_GREATEST;
        K_COMPONENT(state.rank, c) = mix(rank, K_RANK(0), k_is_nan(bits));
        K_COMPONENT(state.bits, c) = bits;
    })
    return state;
}

K_VALUE k_leave(K_STATE state) {
    K_VALUE value = K_VALUE(0);
    VKP_UNROLL(K_COMPONENTS, c, K_SET_BITS(value, c, K_COMPONENT(state.bits, c)))
    return value;
}
