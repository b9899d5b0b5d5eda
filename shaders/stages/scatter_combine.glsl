// Combines value i into output[indices[i]] with atomics. A cell is one component of the output.
// A small output is first combined in shared memory, since many threads would otherwise queue at
// few addresses.
#input $cells            the type of the output's elements; each component has 32 or 64 bits
#input $atomic           the GLSL function
#input $is_sum
#input $is_order         it is min or max
#input $shared_identity  the operator's identity for unsigned words
#input k_private         whether to combine in shared memory first
#extension GL_EXT_shader_atomic_int64 : require
#include "parts/source.glsl"
#include "parts/scatter_loop.glsl"
#define K_CELL ${cells.scalar}
#define K_CELL_WORDS ${cells.scalar.words}

// Shared words are unsigned, so there the sign is flipped for a signed min or max.
const uint k_flip = uint($is_order * ${cells.is_signed}) << 31;

// Sums and bitwise operators work word by word, so they need no 64-bit atomics.
#define K_COMBINE_WORDS(low_word, high_word, words) uint old = $atomic(low_word, words.x); \
    uint high = words.y + uint($is_sum != 0 && old + words.x < old); \
    if (K_CELL_WORDS == 2 && ($is_sum == 0 || high != 0)) \
        $atomic(high_word, high);

void k_combine_in_output(const Position index, const uint c, const uvec2 words) {
    Address cell = vkp_advance(vkp_element(k_output, index), c * 4 * K_CELL_WORDS);
#if !$is_order
    K_COMBINE_WORDS(VKP_AT(uint, cell), VKP_AT(uint, vkp_advance(cell, 4)), words)
#elif K_CELL_WORDS == 2
    $atomic(VKP_AT(K_CELL, cell), K_CELL(packUint2x32(words)));
#else
    $atomic(VKP_AT(K_CELL, cell), K_CELL(words.x));
#endif
}

void k_combine_in_shared(const uint cell, uvec2 words) {
    words.x ^= k_flip;
    K_COMBINE_WORDS(vkp_shared[cell * K_CELL_WORDS], vkp_shared[cell * K_CELL_WORDS + 1], words)
}

void k_visit(const Position index, const Position i) {
    $cells value = $cells(k_value_at(i, 0));
    [[unroll]] for (uint c = 0; c < ${cells.components}; c++) {
        uvec2 words = uvec2(vkp_word(value, c * K_CELL_WORDS), 0);
#if K_CELL_WORDS == 2
        words.y = vkp_word(value, c * K_CELL_WORDS + 1);
#endif
        if (k_private != 0)
            k_combine_in_shared(uint(index) * ${cells.components} + c, words);
        else
            k_combine_in_output(index, c, words);
    }
}

void k_run(const uint group) {
    uint cells = k_private != 0 ? uint(k_output.count) * ${cells.components} : 0u;
    for (uint w = vkp_thread(); w < cells * K_CELL_WORDS; w += VKP_WORKGROUP_SIZE)
        vkp_shared[w] = $shared_identity;
    barrier();
    k_visit_tile(group);
    barrier();
    for (uint cell = vkp_thread(); cell < cells; cell += VKP_WORKGROUP_SIZE) {
        uvec2 words = uvec2(vkp_shared[cell * K_CELL_WORDS], vkp_shared[(cell + 1) * K_CELL_WORDS - 1]);
        if (words != uvec2($shared_identity))
            k_combine_in_output(Position(cell / ${cells.components}), cell % ${cells.components}, words ^ uvec2(k_flip, 0));
    }
    barrier(); // The workgroup may go on with another tile.
}
