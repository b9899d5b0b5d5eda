// Joins the partial results of the workgroups that fold one input or segment.
#input $partials_per_thread  that a workgroup folds at one level of the tree
#input k_partials            scratch

Address k_partial(const uint slot, const uint word) { return vkp_advance(vkp_skip(k_partials, slot, 4 * K_STATE_WORDS), 4 * word); }

// This thread's share of the partial results in the slots first, first + spacing, and so on.
K_STATE k_fold_partials(const uint first, const uint spacing, const uint count) {
    uint run = vkp_divide_up(count, VKP_WORKGROUP_SIZE);
    K_STATE partials[$partials_per_thread];
    [[unroll]] for (uint p = 0; p < $partials_per_thread; p++) {
        uint mine = vkp_thread() * run + p;
        partials[p] = k_identity();
        [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++)
            if (p < run && mine < count) vkp_set_word(partials[p], w, vkp_receive(k_partial(first + mine * spacing, w)));
    }
    K_STATE share = k_identity();
    [[unroll]] for (uint p = 0; p < $partials_per_thread; p++)
        share = k_combine(share, partials[p]);
    return share;
}

#define K_SEND_PARTIAL(slot, state) [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++) \
    if (vkp_thread() == 0) vkp_send(k_partial(slot, w), vkp_word(state, w))

// Turns the threads' shares of one piece into the result of all pieces, and returns true in the
// workgroup that ends up with it. At each level of a tree, the last of some workgroups to finish
// folds their partial results in order, and climbs on. This uses the scratch slots from base to
// base + pieces - 1, and the counters from base to base + 2 * pieces - 3.
#ifndef VKP_ISOLATES
#define K_FOLDS_INPUT true
bool k_join_pieces(inout K_STATE state, uint piece, uint pieces, const uint base) {
    const uint fan_in = $partials_per_thread * VKP_WORKGROUP_SIZE;
    state = vkp_workgroup_k_op(state);
    for (uint level = 0, spacing = 1; pieces > 1; level++, spacing *= fan_in) {
        uint eldest = piece - piece % fan_in;
        uint siblings = min(fan_in, pieces - eldest);
        K_SEND_PARTIAL(base + piece * spacing, state);
#ifdef VKP_CHAINS
        if (vkp_leaves_partials)
            return false;
#endif
        if (!vkp_arrive_last(base + eldest * spacing + level, siblings))
            return false;
        state = vkp_workgroup_k_op(k_fold_partials(base + eldest * spacing, spacing, siblings));
        piece /= fan_in;
        pieces = vkp_divide_up(pieces, fan_in);
    }
    return true;
}
#else
// The same tree, with a phase for each level. There the eldest of some pieces folds them.
#define K_FOLDS_INPUT (k_phase == 0)
bool k_join_pieces(inout K_STATE state, const uint piece, uint pieces, const uint base) {
    const uint fan_in = $partials_per_thread * VKP_WORKGROUP_SIZE;
    if (k_phase > 0) {
        uint spacing = 1u << (k_phase - 1) * findMSB(fan_in);
        pieces = vkp_divide_up(pieces, spacing);
        if (pieces <= 1 || piece % spacing != 0 || piece / spacing % fan_in != 0)
            return false;
        state = k_fold_partials(base + piece, spacing, min(fan_in, pieces - piece / spacing));
        pieces = vkp_divide_up(pieces, fan_in);
    }
    state = vkp_workgroup_k_op(state);
    if (pieces > 1)
        K_SEND_PARTIAL(base + piece, state);
    return pieces <= 1;
}
#endif
