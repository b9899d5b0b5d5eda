// A single-pass scan. In a round, each subgroup takes K_BATCH runs of one pack a lane.
//
// A running sum of floats must never fall at an element that is not negative, nor change at a zero.
// Rounding is monotonic, so that holds if each result is the element plus the total of the block
// before it, plus the total of the larger block before that, and so on outwards, where a block's
// total is its own last result. The code for $is_float_sum adds in that order.
#input $exclusive
#input $has_init
#input $is_float_sum
#input $locates    it has segments
#input $rounds
#input $value
#input $lane_bits  the logarithm of the subgroup size
#input k_total     empty if the total is not wanted
#include "parts/source.glsl"
#if $locates
#include "operators/segmented.glsl"
#define K_SUM(state) state.inner
#else
#include "operators/operator.glsl"
#define K_SUM(state) state
#define K_BEGIN_PACK(i)
#endif
#include "operators/collectives.glsl"
#include "parts/sink.glsl"
#define K_ROUND (VKP_WORKGROUP_SIZE * K_BATCH * K_PACK)
#define K_STEP (VKP_SUBGROUP_SIZE * K_PACK)
#include "parts/look_back.glsl"

#define K_EACH_PACK [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++)
#define K_EACH_ITEM [[unroll]] for (uint item = 0; item < K_PACK; item++)

// This thread's results within its subgroup, and the total of the subgroups before.
K_STATE k_items[K_BATCH][K_PACK];
K_STATE k_earlier;

uint k_first_item() { return vkp_subgroup() * (K_BATCH * K_STEP) + vkp_lane() * K_PACK; }
bool k_has_whole_batch(const uint length) { return k_first_item() + (K_BATCH - 1) * K_STEP + K_PACK <= length; }

// An item past the end repeats the last one, which needs no branch, and is then dropped.
void k_load_batch(const Position mine, const uint last, const bool is_whole) {
    k_element elements[K_BATCH][K_PACK];
    if (is_whole && k_is_aligned(Position(0))) {
        k_fetch(mine, K_STEP, ~0u, false);
        K_EACH_PACK K_EACH_ITEM elements[pack][item] = k_fetched(pack, item, mine + (pack * K_STEP + item));
    } else {
        K_EACH_PACK K_EACH_ITEM elements[pack][item] = k_element_at(mine, min(pack * K_STEP + item, last));
    }
    K_EACH_PACK {
        K_BEGIN_PACK(mine + min(pack * K_STEP, last));
        K_EACH_ITEM {
            Position i = mine + min(pack * K_STEP + item, last);
            k_items[pack][item] = k_enter(K_VALUE_OF(elements[pack][item], i), i);
        }
    }
    if (!is_whole) {
        K_STATE nothing = k_identity();
        K_EACH_PACK K_EACH_ITEM k_items[pack][item] = pack * K_STEP + item <= last ? k_items[pack][item] : nothing;
    }
}

void k_load_round(const Position first) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    if (k_first_item() < length)
        k_load_batch(first + k_first_item(), length - 1 - k_first_item(), k_has_whole_batch(length));
    else
        K_EACH_PACK K_EACH_ITEM k_items[pack][item] = k_identity();
}

// Scans a run of one pack a lane, which follows `running`. Returns the running result after it.
#if $is_float_sum
K_STATE k_scan_run(inout K_STATE items[K_PACK], const K_STATE running) {
    [[unroll]] for (uint item = 1; item < K_PACK; item++)
        items[item] = k_combine(items[item - 1], items[item]);
    // Sklansky's scan: the upper half of each block of lanes adds the last result of the lower half.
    // Every lane keeps its own block's, so that a fixed exchange brings the other half's.
    K_STATE block = items[K_PACK - 1];
    [[unroll]] for (uint bit = 0; bit < $lane_bits; bit++) {
        K_STATE other = vkp_shuffle_xor_k_op(block, 1u << bit);
        bool is_upper = (vkp_lane() >> bit & 1) != 0;
        K_STATE added = is_upper ? other : k_identity();
        K_EACH_ITEM items[item] = k_combine(added, items[item]);
#ifdef K_IS_PLAIN
        block = k_combine(block, other);
#else
        block = k_combine(is_upper ? other : block, is_upper ? block : other);
#endif
    }
    K_EACH_ITEM items[item] = k_combine(running, items[item]);
#if $exclusive
    K_STATE before = vkp_shuffle_up_k_op(items[K_PACK - 1], 1);
    before = vkp_lane() == 0 ? running : before;
    K_EACH_ITEM {
        K_STATE after = items[item];
        items[item] = before;
        before = after;
    }
#endif
    return k_combine(running, block);
}
#else
K_STATE k_scan_run(inout K_STATE items[K_PACK], const K_STATE running) {
    K_STATE total = items[0];
    [[unroll]] for (uint item = 1; item < K_PACK; item++)
        total = k_combine(total, items[item]);
    K_STATE before = k_combine(running, vkp_subgroup_exclusive_k_op(total, total));
    K_EACH_ITEM {
        K_STATE after = k_combine(before, items[item]);
#if $exclusive
        items[item] = before;
#else
        items[item] = after;
#endif
        before = after;
    }
    return k_combine(running, total);
}
#endif

K_STATE k_scan_round(const Position first) {
    k_load_round(first);
    K_STATE running = k_identity();
    K_EACH_PACK running = k_scan_run(k_items[pack], running);
    k_earlier = vkp_earlier_subgroups_k_op(running, running);
    return running;
}

K_STATE k_count_round(const Position first) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    K_STATE running = k_identity();
    K_RARE_LOOP for (uint pack = 0; pack < K_BATCH; pack++) {
        K_STATE items[K_PACK];
        K_BEGIN_PACK(first + min(k_first_item() + pack * K_STEP, length - 1));
        K_EACH_ITEM {
            uint at = k_first_item() + pack * K_STEP + item;
            items[item] = k_identity();
            if (at < length)
                items[item] = k_enter(K_VALUE_OF(K_PEEK_AT(first, at), first + at), first + at);
        }
        running = k_scan_run(items, running);
    }
    vkp_earlier_subgroups_k_op(running, running);
    return running;
}

#if $is_float_sum
#define K_EACH_COMPONENT [[unroll]] for (uint c = 0; c < ${value.components}; c++)
#if ${value.width} == 16
#define K_FLUSHED 2e-4 // More than flushing subnormals can change a sum by.
#else
#define K_FLUSHED 1e-37
#endif

// The tile's end comes from another order of additions than start + total. Keeping each result on
// the right side of it makes the two meet, and moves a result only by a rounding error.
K_VALUE k_meet_end(const K_VALUE item, const k_bounds tile) {
    K_VALUE result = K_SUM(tile.before) + item;
    K_EACH_COMPONENT {
        ${value.scalar} own = K_COMPONENT(item, c), total = K_COMPONENT(K_SUM(k_own_total), c);
        ${value.scalar} sum = K_COMPONENT(result, c), end = K_COMPONENT(K_SUM(tile.after), c);
        K_COMPONENT(result, c) = mix(sum, end, mix(own >= total && sum < end, own <= total, sum > end));
    }
    return result;
}

// Whether k_meet_end may move any of this thread's results. That is rare, and asking is cheaper.
bool k_is_near_end(const k_bounds tile) {
#if $locates
    if (k_own_total.restarts) // Its end then owes nothing to its start.
        return false;
#endif
    K_VALUE total = K_SUM(k_own_total), end = K_SUM(tile.after);
    K_VALUE own_end = K_SUM(tile.before) + total;
    if (own_end == end)
        return false;
    K_VALUE distance = abs(K_SUM(k_items[0][0]) - total);
    K_EACH_PACK K_EACH_ITEM distance = min(distance, abs(K_SUM(k_items[pack][item]) - total));
    K_VALUE last_place = abs(own_end) * K_VALUE(exp2(-float(${value.fraction_bits})));
    K_VALUE reach = K_VALUE(4) * (abs(end - own_end) + last_place) + K_VALUE(K_FLUSHED);
    bool is_near = false;
    K_EACH_COMPONENT is_near = is_near || !(K_COMPONENT(distance, c) > K_COMPONENT(reach, c));
    return is_near;
}

void k_find_values(out K_VALUE values[K_BATCH][K_PACK], const K_STATE within, const k_bounds tile) {
    K_EACH_PACK K_EACH_ITEM k_items[pack][item] = k_combine(k_earlier, k_items[pack][item]);
#if $rounds > 1
    K_EACH_PACK K_EACH_ITEM k_items[pack][item] = k_combine(within, k_items[pack][item]);
#endif
    if (k_groups > 1 && k_is_near_end(tile))
        K_EACH_PACK K_EACH_ITEM values[pack][item] = k_meet_end(K_SUM(k_items[pack][item]), tile);
    else
        K_EACH_PACK K_EACH_ITEM values[pack][item] = k_leave(k_combine(tile.before, k_items[pack][item]));
}
#else
void k_find_values(out K_VALUE values[K_BATCH][K_PACK], const K_STATE within, const k_bounds tile) {
    K_STATE before = k_combine(k_combine(tile.before, within), k_earlier);
    K_EACH_PACK K_EACH_ITEM values[pack][item] = k_leave(k_combine(before, k_items[pack][item]));
}
#endif

void k_store_round(const Position first, const K_STATE within, const k_bounds tile) {
    uint length = vkp_tile_length(k_count, first, K_ROUND);
    Position mine = first + k_first_item();
    K_VALUE values[K_BATCH][K_PACK];
    k_find_values(values, within, tile);
#if $locates && $exclusive
    K_VALUE start = k_start_value();
    if (k_first_item() < length) K_EACH_PACK {
        K_BEGIN_PACK(min(mine + pack * K_STEP, k_count - 1));
        K_EACH_ITEM values[pack][item] = (k_starts >> item & 1) != 0 ? start : values[pack][item];
    }
#endif
#ifdef K_STORES_PACKS
    if (k_has_whole_batch(length) && k_output_is_aligned()) {
        K_EACH_PACK k_store_pack(mine + pack * K_STEP, values[pack]);
        return;
    }
#endif
    // Each trip stores the first pack and moves the others up, since registers cannot be indexed.
    uint left = length - min(length, k_first_item());
    [[dont_unroll]] for (uint start = 0; start < min(left, K_BATCH * K_STEP); start += K_STEP) {
        K_EACH_ITEM {
            if (start + item < left)
                k_store(k_output, mine + (start + item), values[0][item]);
        }
        [[unroll]] for (uint pack = 1; pack < K_BATCH; pack++)
            values[pack - 1] = values[pack];
    }
}

void k_run(const uint group) {
#if $has_init && !$locates
    K_STATE init = k_enter(k_init, Position(0));
#else
    K_STATE init = k_identity();
#endif
    K_STATE total;
    if (k_scan_tile(group, init, total) && vkp_thread() == 0 && k_total.count > 0)
        k_store(k_total, Position(0), k_leave(total));
}

#undef k_identity
#undef k_combine
#undef k_enter
#undef k_leave
