// The strict left fold of k_length elements from k_first, by one workgroup. All threads load a tile
// ahead into shared memory, so that thread 0 waits only for its chain of steps. A long fold is
// several such stages, which hand the accumulator on through scratch.
#input $accumulator
#input $value       the type that the elements arrive in
#input $output
#input $has_step    the user gave the step; otherwise it is the operator
#input $items       that a thread loads for a tile
#input $unroll      steps in one trip of the loop
#input $mends       the operator is a sum or a product, and the device may flush its subnormals
#input $is_product
#input k_first
#input k_length
#input k_is_last
#input k_init       an address
#input k_carried    scratch
#input k_output
#include "parts/source.glsl"
#define K_RESULT $accumulator
#include "parts/finish.glsl"
#define K_TILE ($items * VKP_WORKGROUP_SIZE)

#if $has_step
spirv_instruction(set = "k_step", id = 1) K_RESULT k_step(K_RESULT a, K_VALUE b);
#else
#include "operators/operator.glsl"
K_RESULT k_step(const K_RESULT a, const K_VALUE b) {
    return K_RESULT(k_leave(k_combine(k_enter(K_VALUE(a), Position(0)), k_enter(b, Position(0)))));
}
#endif

K_VALUE k_staged(const uint at) {
    K_VALUE value = k_zero();
    [[unroll]] for (uint w = 0; w < ${value.words}; w++)
        vkp_set_word(value, w, vkp_shared[at * ${value.words} + w]);
    return value;
}

K_RESULT k_fold_quickly(K_RESULT a, const uint length) {
    uint at = 0;
    [[dont_unroll]] for (; at + $unroll <= length; at += $unroll) {
        // The loads come first, or the chain of steps would wait for each.
        K_VALUE values[$unroll];
        [[unroll]] for (uint step = 0; step < $unroll; step++)
            values[step] = k_staged(at + step);
        [[unroll]] for (uint step = 0; step < $unroll; step++)
            a = k_step(a, values[step]);
    }
    [[dont_unroll]] for (; at < length; at++)
        a = k_step(a, k_staged(at));
    return a;
}

#if $mends
// The device's own arithmetic is right unless it meets a subnormal. A tile where it may have is
// folded again in software.
#include "parts/exact_arithmetic.glsl"
#if $is_product
#define K_EXACT k_exact_product
#else
#define K_EXACT k_exact_sum
#endif

// The word after the tile says that one of its elements is tiny.
#define K_HAS_TINY vkp_shared[K_TILE * ${value.words}]

bool k_is_tiny(const K_VALUE value) {
    bool is_tiny = false;
    [[unroll]] for (uint c = 0; c < ${value.components}; c++) {
        K_REAL x = K_COMPONENT(value, c);
        bool is_small = k_exponent_field(x) < k_coarse_field, is_zero = k_magnitude_bits(x) == 0;
        is_tiny = is_tiny || (is_small && !is_zero);
    }
    return is_tiny;
}

// A product that was flushed stays zero, or becomes NaN. A sum needs a tiny term to be flushed.
bool k_may_have_flushed(const K_VALUE before, const K_VALUE after) {
    bool has_vanished = false;
#if $is_product
    [[unroll]] for (uint c = 0; c < ${value.components}; c++)
        has_vanished = has_vanished || (abs(K_COMPONENT(before, c)) > 0 && !(abs(K_COMPONENT(after, c)) > 0));
#endif
    return has_vanished || K_HAS_TINY != 0 || k_is_tiny(before);
}

// The other subgroups look for tiny elements while thread 0 folds.
void k_look_for_tiny(const uint length) {
    const uint busy = VKP_MAX_SUBGROUPS > 1 ? VKP_SUBGROUP_SIZE : 0;
    bool has_tiny = false;
    [[dont_unroll]] for (uint at = vkp_thread() - busy; at < length; at += VKP_WORKGROUP_SIZE - busy)
        has_tiny = k_is_tiny(k_staged(at)) || has_tiny;
    if (has_tiny)
        atomicOr(K_HAS_TINY, 1u);
}

K_RESULT k_fold_exactly(K_RESULT a, const uint length) {
    [[dont_unroll]] for (uint at = 0; at < length; at++) {
        K_VALUE next = K_VALUE(a);
        K_VALUE b = k_staged(at);
        [[unroll]] for (uint c = 0; c < ${value.components}; c++)
            K_COMPONENT(next, c) = K_EXACT(K_COMPONENT(next, c), K_COMPONENT(b, c));
        a = K_RESULT(next);
    }
    return a;
}
#endif

// Only thread 0 has the result.
K_RESULT k_fold_staged(const K_RESULT a, const uint length) {
    K_RESULT folded = a;
    if (vkp_thread() == 0)
        folded = k_fold_quickly(a, length);
#if $mends
    k_look_for_tiny(length);
    barrier();
    if (vkp_thread() == 0) {
        if (k_may_have_flushed(K_VALUE(a), K_VALUE(folded)))
            folded = k_fold_exactly(a, length);
        K_HAS_TINY = 0;
    }
#endif
    return folded;
}

void k_stage(const uint at, const K_VALUE value) {
    [[unroll]] for (uint w = 0; w < ${value.words}; w++)
        vkp_shared[at * ${value.words} + w] = vkp_word(value, w);
}

void k_run(const uint group) {
    Position end = min(k_first + k_length, k_count);
    K_RESULT a = VKP_AT(K_RESULT, vkp_choose(k_first == 0, k_init, k_carried));
    uint staged = 0;
    for (Position first = k_first; first < end || staged > 0; first += K_TILE) {
        uint length = vkp_tile_length(end, first, K_TILE);
        k_element ahead[$items];
        [[unroll]] for (uint item = 0; item < $items; item++) {
            uint at = item * VKP_WORKGROUP_SIZE + vkp_thread();
            if (at < length)
                ahead[item] = k_element_at(first, at);
        }
        a = k_fold_staged(a, staged);
        barrier();
        [[unroll]] for (uint item = 0; item < $items; item++) {
            uint at = item * VKP_WORKGROUP_SIZE + vkp_thread();
            if (at < length)
                k_stage(at, K_VALUE_OF(ahead[item], first + at));
        }
        barrier();
        staged = length;
    }
    if (vkp_thread() == 0) {
        if (k_is_last != 0)
            VKP_AT($output, k_output.address) = k_finish(a, Position(0));
        else
            VKP_AT(K_RESULT, k_carried) = a;
    }
}
