// Makes an operator start anew at each segment. A state also says whether a segment starts among its
// elements, and then holds only what follows the last such start.
#input $has_init
#input $state_words  with the one that this adds
#include "operators/operator.glsl"
#undef K_IS_PLAIN

struct k_segmented { K_STATE inner; bool restarts; };

// What comes before a segment's first element.
#if $has_init
K_STATE k_start() { return k_enter(k_init, Position(0)); }
#else
K_STATE k_start() { return k_identity(); }
#endif

K_VALUE k_start_value() { return k_leave(k_start()); }

k_segmented k_segmented_identity() { return k_segmented(k_identity(), false); }
K_VALUE k_segmented_leave(const k_segmented state) { return k_leave(state.inner); }

k_segmented k_segmented_combine(const k_segmented a, const k_segmented b) {
    K_STATE both = k_combine(a.inner, b.inner);
    return k_segmented(b.restarts ? b.inner : both, mix(a.restarts, true, b.restarts));
}

// The elements of a pack enter in order, after K_BEGIN_PACK with the position of the first.
uint k_starts;
#define K_BEGIN_PACK(i) k_starts = k_starts_from(uint(i))

k_segmented k_segmented_enter(const K_VALUE value, const Position i) {
    k_segmented state = k_segmented(k_enter(value, i), (k_starts & 1) != 0);
    k_starts >>= 1;
#if $has_init
    K_STATE started = k_combine(k_start(), state.inner);
    state.inner = state.restarts ? started : state.inner;
#endif
    return state;
}

uint vkp_word(const k_segmented state, const uint i) { return i + 1 < $state_words ? vkp_word(state.inner, i) : uint(state.restarts); }

void vkp_set_word(inout k_segmented state, const uint i, const uint word) {
    if (i + 1 < $state_words)
        vkp_set_word(state.inner, i, word);
    else
        state.restarts = (word & 1) != 0;
}

// From here on, the usual names mean this operator. The stage undefines them at its end.
#define k_identity k_segmented_identity
#define k_combine k_segmented_combine
#define k_enter k_segmented_enter
#define k_leave k_segmented_leave
#undef K_STATE
#define K_STATE k_segmented
