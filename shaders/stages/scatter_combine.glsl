// Combines value i into output[indices[i]] with K_ATOMIC. The output's elements are K_CELLS,
// vectors of K_COMPONENTS cells of K_CELL_WORDS words. If k_private, a small output is first
// combined in shared memory, since many threads would otherwise queue at few addresses.
#include "parts/scatter_loop.glsl"

// Sums and bitwise operators work word by word, so they need no 64-bit atomics.
#define K_COMBINE_WORDS(low_word, high_word, words) \
    uint old = K_ATOMIC(low_word, words.x); \
    uint high = words.y + uint(K_IS_SUM != 0 && old + words.x < old); \
    if (K_CELL_WORDS == 2 && (K_IS_SUM == 0 || high != 0)) \
        K_ATOMIC(high_word, high);

void k_combine_in_output(uint64_t index, uint c, uvec2 words) {
    uint64_t cell = vkp_address(k_output, index) + c * (4 * K_CELL_WORDS);
#if K_IS_ORDER
    K_ATOMIC(VKP_AT(K_CELL, cell), K_CELL(packUint2x32(words)));
#else
    K_COMBINE_WORDS(VKP_AT(uint, cell), VKP_AT(uint, cell + 4), words)
#endif
}

// Shared words are unsigned, so there the sign is flipped (K_FLIP) for signed min and max.
void k_combine_in_shared(uint cell, uvec2 words) {
    words.x ^= K_FLIP;
    K_COMBINE_WORDS(vkp_shared[cell * K_CELL_WORDS], vkp_shared[cell * K_CELL_WORDS + 1], words)
}

void k_visit(uint64_t index, uint64_t i) {
    K_CELLS value = K_CELLS(k_value_at(i, 0));
    VKP_UNROLL(K_COMPONENTS, c, {
        uvec2 words = uvec2(vkp_word(value, c * K_CELL_WORDS), 0);
        if (K_CELL_WORDS == 2)
            words.y = vkp_word(value, c * K_CELL_WORDS + 1);
        if (k_private != 0)
            k_combine_in_shared(uint(index) * K_COMPONENTS + c, words);
        else
            k_combine_in_output(index, c, words);
    })
}

void k_run(uint group) {
    uint cells = k_private != 0 ? uint(k_output.count) * K_COMPONENTS : 0u;
    for (uint w = vkp_thread(); w < cells * K_CELL_WORDS; w += VKP_WORKGROUP_SIZE)
        vkp_shared[w] = K_SHARED_IDENTITY;
    barrier();
    k_visit_tile(group);
    barrier();
    for (uint cell = vkp_thread(); cell < cells; cell += VKP_WORKGROUP_SIZE) {
        uvec2 words = uvec2(vkp_shared[cell * K_CELL_WORDS],
                            vkp_shared[(cell + 1) * K_CELL_WORDS - 1]);
        if (words != uvec2(K_SHARED_IDENTITY))
            k_combine_in_output(uint64_t(cell / K_COMPONENTS), cell % K_COMPONENTS,
                                words ^ uvec2(K_FLIP, 0));
    }
}
