// argmin or argmax: the least rank wins, and among equal ranks the lowest position. The state's
// fields are rank, bits and position, each with the value's components.
#input $value
#input $seeks_greatest
#input $positions_of_state  the type of the field position
#include "parts/rank.glsl"
#define K_STATE k_state
#define K_STRUCT k_state
#include "parts/struct.glsl"
#define K_RANKS ${value.register}

K_STATE k_identity() {
    return K_STATE(K_RANKS(k_top_rank), K_RANKS($seeks_greatest != 0 ? k_least : k_greatest),
                   $positions_of_state(vkp_no_position));
}

void k_take_if(const bool better, inout K_STATE a, const K_STATE b, const uint c) {
    K_COMPONENT(a.rank, c) = mix(K_COMPONENT(a.rank, c), K_COMPONENT(b.rank, c), better);
    K_COMPONENT(a.bits, c) = mix(K_COMPONENT(a.bits, c), K_COMPONENT(b.bits, c), better);
    K_COMPONENT(a.position, c) = mix(K_COMPONENT(a.position, c), K_COMPONENT(b.position, c), better);
}

K_STATE k_combine(K_STATE a, const K_STATE b) {
    [[unroll]] for (uint c = 0; c < ${value.components}; c++) {
        k_take_if(mix(K_COMPONENT(b.rank, c) < K_COMPONENT(a.rank, c),
                      K_COMPONENT(b.position, c) < K_COMPONENT(a.position, c),
                      K_COMPONENT(b.rank, c) == K_COMPONENT(a.rank, c)), a, b, c);
    }
    return a;
}

// A cheaper k_combine for real elements in order, whose ties need no look at the positions.
#define K_APPEND k_append
K_STATE k_append(K_STATE a, const K_STATE b) {
    [[unroll]] for (uint c = 0; c < ${value.components}; c++)
        k_take_if(K_COMPONENT(b.rank, c) < K_COMPONENT(a.rank, c), a, b, c);
    return a;
}

K_STATE k_enter(const K_VALUE value, const Position i) {
    K_STATE state = K_STATE(K_RANKS(0), K_RANKS(${value.to_bits}(value)), $positions_of_state(i));
    [[unroll]] for (uint c = 0; c < ${value.components}; c++) {
        K_RANK bits = K_COMPONENT(state.bits, c);
        K_RANK rank = k_rank_with_equal_zeros(bits) ^ k_top_rank * $seeks_greatest;
        K_COMPONENT(state.rank, c) = mix(rank, K_RANK(0), k_is_nan(bits));
    }
    return state;
}

K_VALUE k_leave(const K_STATE state) { return ${value.from_bits}(${value.bits}(state.bits)); }
#define K_IS_PLAIN
