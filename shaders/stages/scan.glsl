// A single-pass scan. In a round each subgroup takes K_BATCH runs of one pack a lane.
#define K_ROUND (VKP_WORKGROUP_SIZE * K_BATCH * K_PACK)
#define K_STEP (VKP_SUBGROUP_SIZE * K_PACK)
#define K_EACH_ITEM(statement) VKP_UNROLL(K_BATCH, pack, VKP_UNROLL(K_PACK, item, statement))
#include "parts/look_back.glsl"

// This thread's results within its subgroup, and the total of the subgroups before.
K_STATE k_items[K_BATCH][K_PACK];
K_STATE k_earlier;

uint k_first_item() { return vkp_subgroup() * (K_BATCH * K_STEP) + vkp_lane() * K_PACK; }

void k_load_round(uint64_t first) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    uint mine = k_first_item();
    if (mine + (K_BATCH - 1) * K_STEP + K_PACK <= length && k_is_aligned(0ul)) {
        k_fetch(first + mine, K_STEP, false);
        K_EACH_ITEM({
            uint64_t i = first + (mine + pack * K_STEP + item);
            k_items[pack][item] = k_enter(k_fetched_value(pack, item, i), i);
        })
    } else {
        K_EACH_ITEM(k_items[pack][item] = k_identity())
        if (mine < length) {
            K_EACH_ITEM({
                uint at = mine + pack * K_STEP + item;
                if (at < length)
                    k_items[pack][item] = k_enter(k_value_at(first, at), first + at);
            })
        }
    }
}

K_STATE k_scan_round(uint64_t first) {
    k_load_round(first);
    K_STATE running = k_identity();
    VKP_UNROLL(K_BATCH, pack, {
        K_STATE total = k_items[pack][0];
        VKP_UNROLL(K_PACK, item, if (item > 0) total = k_combine(total, k_items[pack][item]))
        K_STATE before = k_combine(running, vkp_subgroup_exclusive_k_op(total, total));
        running = k_combine(running, total);
        VKP_UNROLL(K_PACK, item, {
            K_STATE after = k_combine(before, k_items[pack][item]);
            k_items[pack][item] = K_EXCLUSIVE != 0 ? before : after;
            before = after;
        })
    })
    k_earlier = vkp_earlier_subgroups_k_op(running, running);
    return running;
}

void k_store_round(uint64_t first, K_STATE prefix) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    uint mine = k_first_item();
    prefix = k_combine(prefix, k_earlier);
    K_VALUE values[K_BATCH][K_PACK];
    K_EACH_ITEM(values[pack][item] = k_leave(k_combine(prefix, k_items[pack][item])))
#ifdef K_OUTPUT_CHUNK
    if (mine + (K_BATCH - 1) * K_STEP + K_PACK <= length && k_output_is_aligned()) {
        VKP_UNROLL(K_BATCH, pack, k_store_pack(first + mine + pack * K_STEP, values[pack]))
    } else
#endif
    if (mine < length) {
        K_EACH_ITEM({
            uint at = mine + pack * K_STEP + item;
            if (at < length)
                k_store(k_output, first + at, values[pack][item]);
        })
    }
}

void k_run(uint group) {
#if K_HAS_INIT
    K_STATE running = k_enter(k_init, 0ul);
#else
    K_STATE running = k_identity();
#endif
    if (k_scan_tile(group, running) && vkp_thread() == 0 && k_total.count > 0)
        k_store(k_total, 0ul, k_leave(running));
}
