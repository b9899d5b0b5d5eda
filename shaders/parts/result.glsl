// k_store_result(segment, state), which stores a reduction's result.
#input $folds[]  of a pass, which each store their own

#if $folds > 0
void k_store_result(const Position segment, const K_STATE shares) {
#for $fold in $folds
    k_s${fold.step}_store_share(segment, shares.of${fold.step});
#endfor
}
#else
#input $has_init
#input $has_output
#input $positions  the type of k_positions; none without
#if $has_output
#include "parts/sink.glsl"
#endif

void k_store_result(const Position segment, K_STATE state) {
#if $has_init
    state = k_combine(k_enter(k_init, Position(0)), state);
#endif
#if $has_output
    k_store(k_output, segment, k_leave(state));
#endif
#if ${positions.given}
    VKP_AT($positions, vkp_element(k_positions, segment)) = $positions(state.position);
#endif
}
#endif
