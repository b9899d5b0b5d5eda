// The best key of each block, for one level of top-k's tree. A team of lanes holds a block, a pack each.
#input k_block_bits the logarithm of a block's length
#input k_level      of the input; k_count is that of level 0
#input k_blocks     the output
#input k_tile
#include "parts/source.glsl"
#include "parts/order.glsl"
#include "parts/least_order.glsl"
#define K_LOWER_COUNT k_count = (k_count + (Position(1) << k_level * k_block_bits) - 1) >> k_level * k_block_bits
#define K_TEAM ((1u << k_block_bits) / K_PACK)
#define K_EACH_PACK [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++)

void k_run(const uint group) {
    const uint step = VKP_WORKGROUP_SIZE * K_PACK;
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    [[dont_unroll]] for (uint start = 0; start < length; start += K_BATCH * step) {
        uint mine = start + vkp_thread() * K_PACK;
        K_RANK best[K_BATCH];
        K_EACH_PACK best[pack] = k_top_rank;
        if (start + K_BATCH * step <= length && k_is_aligned(Position(0))) {
            k_fetch(first + mine, step, ~0u, false);
            K_EACH_PACK [[unroll]] for (uint item = 0; item < K_PACK; item++)
                best[pack] = min(best[pack], k_order(K_RANK(k_fetched(pack, item, first).k_input)));
        } else {
            // An item past the end repeats the last key, which is of its block unless that is never stored.
            [[dont_unroll]] for (uint item = 0; item < K_PACK; item++)
                K_EACH_PACK best[pack] = min(best[pack], k_order(K_RANK(k_value_at(first, min(mine + pack * step + item, length - 1)))));
        }
        [[dont_unroll]] for (uint gap = 1; gap < K_TEAM; gap *= 2)
            K_EACH_PACK best[pack] = min(best[pack], vkp_shuffle_xor_k_lowest(best[pack], gap));
        K_EACH_PACK {
            K_KEY key = k_key_of(best[pack]);
            if ((vkp_thread() & (K_TEAM - 1)) == 0 && mine + pack * step < length)
                VKP_AT(K_KEY, vkp_element(k_blocks, (first + (mine + pack * step)) >> k_block_bits)) = key;
        }
    }
}
