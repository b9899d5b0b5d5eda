// output[indices[i]] = value i, if indices are unique or i has claimed that element.
#include "parts/scatter_loop.glsl"

void k_visit(uint64_t index, uint64_t i) {
    if (k_claims.count == 0 || VKP_AT(uint, vkp_address(k_claims, index)) == uint(i)) {
#ifdef K_RECORD_SIZE
        k_copy_record(vkp_address(k_output, index), vkp_address(k_records, i));
#else
        VKP_AT(K_VALUE, vkp_address(k_output, index)) = k_value_at(i, 0);
#endif
    }
}

void k_run(uint group) { k_visit_tile(group); }
