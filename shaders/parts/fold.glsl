// What reduce does with a piece of its input. Elements are folded into packs, packs into a thread's
// share, and pieces up a tree, which keeps every chain of additions short. That order depends only
// on positions, and never on alignment, timing or the size of a batch, so floats are repeatable.
#input $streams[]
#input $produced[]
#input $runs_from            from this length on, a thread takes one run and not interleaved packs
#input $takes_runs           0 if it never does
#input $largest_batch        a run is a multiple of this many packs
#input $stretch              the packs that are folded apart within a run; 0 for the whole run
#include "parts/source.glsl"
#include "operators/operator.glsl"
#include "operators/collectives.glsl"
#include "parts/result.glsl"
#include "parts/partials.glsl"
#ifndef K_ENTER
#define K_ENTER k_enter
#endif

// Adds the batch that was last fetched to a share.
#ifdef K_FOLDS_WORDS
K_STATE k_fold_fetched(const K_STATE share, const Position first, const uint step, const uint length) { return k_combine(share, k_fold_words()); }
#else
K_STATE k_fetched_state(const uint pack, const uint item, const Position i) { return K_ENTER(K_VALUE_OF(k_fetched(pack, item, i), i), i); }
#ifdef K_APPEND
// The order does not matter to such an operator, and a real element must come first.
K_STATE k_fold_fetched(const K_STATE share, const Position first, const uint step, const uint length) {
    K_STATE batch;
    [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++) {
        K_STATE state = k_fetched_state(pack, 0, first + pack * step);
        [[unroll]] for (uint item = 1; item < K_PACK; item++)
            state = K_APPEND(state, k_fetched_state(pack, item, first + pack * step + item));
        batch = pack == 0 ? state : K_APPEND(batch, state);
    }
    return k_combine(share, batch);
}
#else
K_STATE k_fold_fetched(K_STATE share, const Position first, const uint step, const uint length) {
    [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++) if (pack == 0 || pack * step < length) {
        K_STATE state = k_fetched_state(pack, 0, first + pack * step);
        [[unroll]] for (uint item = 1; item < K_PACK; item++)
            state = k_combine(state, k_fetched_state(pack, item, first + pack * step + item));
        share = k_combine(share, state);
    }
    return share;
}
#endif
#endif

// Asks for the start of each pack at once, so that the loop that follows waits for memory only
// once. It returns 0 in a way that keeps the loads. Strided views have enough loads in flight.
uint k_prefetch(const Position first, const uint step, const uint length) {
    uint words = 0;
    if (k_is_packed()) {
#for $stream in $streams
        [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++)
            words |= vkp_word(VKP_AT(${stream.type}, vkp_element_after(${stream.name}, first, min(pack * step, length - 1))), 0u);
#endfor
    }
    return words & vkp_opaque_zero();
}

// The same fold for strided views, and for a view's end, where elements from length on are missing.
K_STATE k_fold_one_by_one(K_STATE share, const Position first, const uint step, uint length) {
    length += k_prefetch(first, step, length);
    [[dont_unroll]] for (uint start = 0; start < min(K_BATCH * step, length); start += step) {
        K_STATE state = k_identity();
        for (uint at = start; at < min(start + K_PACK, length); at++)
            state = k_combine(state, K_ENTER(k_value_at(first, at), first + at));
        share = k_combine(share, state);
    }
    return share;
}

// One by one, each load of a pass would wait for the store before it. So it also takes short batches.
#if $produced > 0
#define K_CAN_FETCH at < end && k_has_whole_packs(step, end - at)
#define K_FETCHED_LENGTH end - at
#else
#define K_CAN_FETCH at + span <= end
#define K_FETCHED_LENGTH ~0u
#endif

// Each way to load has a loop of its own, which tests at its end. Lavapipe would otherwise run the
// rest of a body after its last test, and version 22.3 also both sides of a branch.
#define K_FOLD_WHILE(condition, is_shifted) if (condition) \
            [[dont_unroll]] do { \
                k_fetch(first + at, step, K_FETCHED_LENGTH, is_shifted); \
                share = k_fold_fetched(share, first + at, step, K_FETCHED_LENGTH); \
                at += K_BATCH * step; \
            } while (condition);

// Folds the batches from at to end.
K_STATE k_fold_batches(const Position first, uint at, const uint end, const uint step) {
    uint span = (K_BATCH - 1) * step + K_PACK;
    bool aligned = k_is_aligned(first);
    bool shifted = !aligned && k_is_packed();
    K_STATE share = k_identity();
    do {
        K_FOLD_WHILE(aligned && K_CAN_FETCH, false)
        K_FOLD_WHILE(shifted && at + span <= end && k_has_margins(first + at, span), true)
        if (at < end)
            share = k_fold_one_by_one(share, first + at, step, end - at);
        at += K_BATCH * step;
    } while (at < end);
    return share;
}

// One thread's share of a piece that a team of threads folds. Interleaved packs make a GPU's loads
// adjacent. Runs keep the elements' order, and long ones suit a CPU's prefetcher.
K_STATE k_fold_share(const Position first, const uint length, const uint team) {
    uint rank = vkp_thread() & (team - 1);
    uint step = team * K_PACK;
    uint at = rank * K_PACK;
    uint end = length;
#if $takes_runs
    if (length >= $runs_from) {
        uint run = vkp_divide_up(length, team * K_PACK * $largest_batch) * K_PACK * $largest_batch;
        step = K_PACK;
        at = rank * run;
        end = min(at + run, length);
    }
#endif
#if $stretch > 0
    // A long run is folded in stretches, or the errors of floats would add up.
    K_STATE share = k_identity();
    do {
        uint stop = min(at + $stretch * step, end);
        share = k_combine(share, k_fold_batches(first, at, stop, step));
        at = stop;
    } while (at < end);
    return share;
#else
    return k_fold_batches(first, at, end, step);
#endif
}
