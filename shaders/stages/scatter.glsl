// output[indices[i]] = value i, if the indices are unique or i has claimed that element.
#input k_claims  from stages/scatter_claim.glsl; empty if the indices are unique
#include "parts/moved.glsl"
#include "parts/scatter_loop.glsl"

void k_visit(const Position index, const Position i) {
    if (k_claims.count == 0 || VKP_AT(uint, vkp_element(k_claims, index)) == uint(i))
        k_move(vkp_element(k_output, index), k_element_at(i, 0), i);
}

void k_run(const uint group) { k_visit_tile(group); }
