// The strict left fold of k_length elements from k_first, by one workgroup. All threads load a
// tile ahead into shared memory, so that thread 0 waits only for its chain of steps. Where a
// driver caps loops, several such stages hand the accumulator on through scratch.

#define K_TILE (K_ITEMS * VKP_WORKGROUP_SIZE)

K_VALUE k_staged(uint at) {
    K_VALUE value = K_ZERO;
    VKP_UNROLL(K_VALUE_WORDS, i, vkp_set_word(value, i, vkp_shared[at * K_VALUE_WORDS + i]))
    return value;
}

// Compilers skip a float's rounding if the next step widens it again, unless its bits are touched.
K_ACCUMULATOR k_rounded_step(K_ACCUMULATOR a, K_VALUE b) {
    K_ACCUMULATOR next = k_step(a, b);
#if K_NARROWED_WORDS > 0
    VKP_UNROLL(K_NARROWED_WORDS, i, vkp_set_word(next, i, vkp_word(next, i) ^ vkp_opaque_zero()))
#endif
    return next;
}

K_ACCUMULATOR k_fold_staged(K_ACCUMULATOR a, uint length) {
    uint at = 0;
    [[dont_unroll]] for (; at + K_UNROLL <= length; at += K_UNROLL) {
        // Loads come first, or the chain of steps waits for each.
        K_VALUE values[K_UNROLL];
        VKP_UNROLL(K_UNROLL, step, values[step] = k_staged(at + step))
        VKP_UNROLL(K_UNROLL, step, a = k_rounded_step(a, values[step]))
    }
    [[dont_unroll]] for (; at < length; at++)
        a = k_rounded_step(a, k_staged(at));
    return a;
}

void k_run(uint group) {
    uint64_t end = min(k_first + k_length, k_count);
    K_ACCUMULATOR a = VKP_AT(K_ACCUMULATOR, k_first == 0 ? k_init : vkp_scratch);
    uint staged = 0;
    for (uint64_t first = k_first; first < end || staged > 0; first += K_TILE) {
        uint length = vkp_tile_length(end, first, K_TILE);
        k_element ahead[K_ITEMS];
        VKP_UNROLL(K_ITEMS, item, {
            uint at = item * VKP_WORKGROUP_SIZE + vkp_thread();
            if (at < length)
                ahead[item] = k_element_at(first, at);
        })
        if (vkp_thread() == 0)
            a = k_fold_staged(a, staged);
        barrier();
        VKP_UNROLL(K_ITEMS, item, {
            uint at = item * VKP_WORKGROUP_SIZE + vkp_thread();
            if (at < length) {
                K_VALUE value = k_value(ahead[item], first + at);
                VKP_UNROLL(K_VALUE_WORDS, i,
                           vkp_shared[at * K_VALUE_WORDS + i] = vkp_word(value, i))
            }
        })
        barrier();
        staged = length;
    }
    if (vkp_thread() == 0) {
        if (k_is_last != 0)
            VKP_AT(K_OUTPUT, k_output.address) = k_finish(a, 0l);
        else
            VKP_AT(K_ACCUMULATOR, vkp_scratch) = a;
    }
}
