// A reduction's part in parts/shares.glsl, which cannot see its macros and so handles a k_share.
#include "parts/source.glsl"
#include "operators/operator.glsl"
#include "parts/result.glsl"
#define K_RESULT_PARAMETER , out k_share share

struct k_share { K_STATE state; };

void k_compute(const Position i
#include "steps/element.glsl"
    share = k_share(k_enter(value, i));
}

k_share k_no_share() { return k_share(k_identity()); }
uint k_share_word(const k_share share, const uint i) { return vkp_word(share.state, i); }
void k_set_share_word(inout k_share share, const uint i, const uint word) { vkp_set_word(share.state, i, word); }

k_share k_combine_shares(const k_share a, const k_share b) {
    k_swap_faults();
    K_STATE state = k_combine(a.state, b.state);
    k_swap_faults();
    return k_share(state);
}

void k_store_share(const Position segment, const k_share share) {
    k_swap_faults();
    k_store_result(segment, share.state);
    k_swap_faults();
}
