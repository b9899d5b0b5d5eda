// What reduce does with a piece of its input. The order of combination depends only on positions,
// never on alignment or timing, so float results are repeatable. Folding packs into batches,
// batches into a thread's share and pieces up a tree also keeps every chain of additions short.

#ifndef K_HAS_APPEND
#define k_append k_combine
#endif

#ifndef K_FOLDS_FETCHED_WORDS
K_STATE k_fold_pack(uint64_t first, uint step, uint pack) {
    uint64_t i = first + pack * step;
    K_STATE state = k_enter(k_fetched_value(pack, 0, i), i);
    VKP_UNROLL(K_PACK, item, {
        if (item > 0)
            state = k_append(state, k_enter(k_fetched_value(pack, item, i + item), i + item));
    })
    return state;
}

K_STATE k_fold_fetched(uint64_t first, uint step) {
    K_STATE batch = k_fold_pack(first, step, 0);
#if K_BATCH > 1
    batch = k_append(batch, k_fold_pack(first, step, 1));
#endif
#if K_BATCH > 2
    batch = k_append(batch, k_fold_pack(first, step, 2));
    batch = k_append(batch, k_fold_pack(first, step, 3));
#endif
    return batch;
}
#endif

// Asks for the start of each pack at once, so that the loop below waits for memory once and not for
// each. Returns 0. Strided views have too many lines in flight as it is.
uint k_prefetch(uint64_t first, uint step, uint length) {
    uint words = 0;
#define K_PREFETCH(stream) \
    words |= vkp_word(K_STREAM_AT(stream, first, min(pack * step, length - 1)), 0u);
    if (k_is_packed())
        VKP_UNROLL(K_BATCH, pack, K_EACH_STREAM(K_PREFETCH))
    return words & vkp_opaque_zero();
}

// The same fold for strided views and for the ends of a view, where elements from length on are
// missing.
K_STATE k_fold_one_by_one(uint64_t first, uint step, uint length) {
    length += k_prefetch(first, step, length);
    K_STATE batch = k_identity();
    [[dont_unroll]] for (uint start = 0; start < min(K_BATCH * step, length); start += step) {
        K_STATE state = k_identity();
        for (uint at = start; at < min(start + K_PACK, length); at++)
            state = k_combine(state, k_enter(k_value_at(first, at), first + at));
        batch = k_combine(batch, state);
    }
    return batch;
}

// The batches that start at `at`, up to end.
K_STATE k_fold_batches(uint64_t first, uint at, uint end, uint step) {
    uint span = (K_BATCH - 1) * step + K_PACK;
    bool aligned = k_is_aligned(first);
    bool shifted = !aligned && k_is_packed();
    K_STATE share = k_identity();
    // A loop for each way to load, tested at its end: lavapipe runs the rest of a loop's body
    // after its last test, and 22.3 also both sides of a branch.
#define K_FOLD_WHILE(condition, is_shifted) \
    if (condition) { \
        [[dont_unroll]] do { \
            k_fetch(first + at, step, is_shifted); \
            share = k_combine(share, k_fold_fetched(first + at, step)); \
            at += K_BATCH * step; \
        } while (condition); \
    }
    do {
        K_FOLD_WHILE(aligned && at + span <= end, false)
        K_FOLD_WHILE(shifted && at + span <= end && k_has_margins(first + at, span), true)
        if (at < end)
            share = k_combine(share, k_fold_one_by_one(first + at, step, end - at));
        at += K_BATCH * step;
    } while (at < end);
    return share;
}

// One thread's share of a piece that a team of threads folds. Interleaved packs make a GPU's loads
// adjacent. Runs keep the order, and suit a CPU's prefetcher once they are long.
K_STATE k_fold_share(uint64_t first, uint length, uint team) {
    uint rank = vkp_thread() & (team - 1);
    uint step = team * K_PACK;
    uint at = rank * K_PACK;
    uint end = length;
#ifdef K_RUNS_FROM
    if (length >= K_RUNS_FROM) {
        uint run = vkp_divide_up(length, team * K_PACK * K_BATCH) * K_PACK * K_BATCH;
        step = K_PACK;
        at = rank * run;
        end = min(at + run, length);
    }
#endif
#ifdef K_STRETCH
    // A long run is folded K_STRETCH batches at a time, or float errors would add up.
    K_STATE share = k_identity();
    do {
        uint stop = min(at + K_STRETCH * K_BATCH * step, end);
        share = k_combine(share, k_fold_batches(first, at, stop, step));
        at = stop;
    } while (at < end);
    return share;
#else
    return k_fold_batches(first, at, end, step);
#endif
}

uint64_t k_partial(uint slot) { return vkp_scratch + uint64_t(slot) * (4 * K_STATE_WORDS); }

void k_receive_partial(uint slot, inout K_STATE state) {
    VKP_UNROLL(K_STATE_WORDS, i, vkp_set_word(state, i, vkp_receive(k_partial(slot) + 4 * i)))
}

// Joins the results of the workgroups that fold one segment's pieces. At each level of a tree, the
// last of fan_in workgroups to finish folds their partials in order and climbs on. Returns true
// for the one that ends with the whole. Uses scratch slots from base to base + pieces - 1, and
// counters from base to below base + 2 * pieces - 2.
bool k_join_pieces(inout K_STATE state, uint piece, uint pieces, uint base) {
    const uint fan_in = K_PARTIALS_PER_THREAD * VKP_WORKGROUP_SIZE;
    bool last = true;
    for (uint level = 0, spacing = 1; last && pieces > 1; level++, spacing *= fan_in) {
        uint first_slot = base + (piece - piece % fan_in) * spacing;
        uint siblings = min(fan_in, pieces - (piece - piece % fan_in));
        if (vkp_thread() == 0) {
            VKP_UNROLL(K_STATE_WORDS, i, {
                vkp_send(k_partial(base + piece * spacing) + 4 * i, vkp_word(state, i));
            })
        }
        last = vkp_arrive_last(first_slot + level, siblings);
        if (last) {
            uint run = vkp_divide_up(siblings, VKP_WORKGROUP_SIZE);
            K_STATE partials[K_PARTIALS_PER_THREAD];
            VKP_UNROLL(K_PARTIALS_PER_THREAD, p, {
                uint sibling = vkp_thread() * run + p;
                partials[p] = k_identity();
                if (p < run && sibling < siblings)
                    k_receive_partial(first_slot + sibling * spacing, partials[p]);
            })
            state = k_identity();
            VKP_UNROLL(K_PARTIALS_PER_THREAD, p, state = k_combine(state, partials[p]))
            state = vkp_workgroup_k_op(state);
        }
        piece /= fan_in;
        pieces = vkp_divide_up(pieces, fan_in);
    }
    return last;
}

void k_store_result(uint64_t segment, K_STATE state) {
#if K_HAS_INIT
    state = k_combine(k_enter(k_init, 0ul), state);
#endif
#if K_HAS_OUTPUT
    k_store(k_output, segment, k_leave(state));
#endif
#ifdef K_POSITION_OUTPUT
    VKP_AT(K_POSITION_OUTPUT, vkp_address(k_positions, segment)) =
        K_POSITION_OUTPUT(state.position);
#endif
}
