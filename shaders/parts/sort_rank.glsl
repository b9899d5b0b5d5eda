// Sorts K_USED_ITEMS keys a thread, at most K_ITEMS, by one digit, within a workgroup and stably.
//
// Teams of K_TEAM (at most 16) threads each take a run of the keys, and have a word for each digit:
// a count in its high half and, for a moment, a bit for each lane that holds the digit in its low
// half. That needs no subgroup operation and works at any width. The words later make room for the
// keys on their way to their slots.
#include "parts/sort_digits.glsl"

#define K_TEAMS (VKP_WORKGROUP_SIZE / K_TEAM)
#define K_EACH_ITEM(statement) VKP_UNROLL(K_ITEMS, item, if (item < K_USED_ITEMS) statement)

// vkp_shared holds the digits' starts, a word of the stage's for each digit, then this area.
#define K_AREA (2 * K_DIGITS)

K_RANK k_held[K_ITEMS];
uint k_slots[K_ITEMS];

uint k_place(uint item) {
    return (vkp_thread() / K_TEAM * K_USED_ITEMS + item) * K_TEAM + vkp_thread() % K_TEAM;
}

// How many of this thread's items lie below length, where the padding starts.
uint k_real_items(uint length) { return vkp_divide_up(length - min(length, k_place(0)), K_TEAM); }

void k_team_barrier() {
#if VKP_SUBGROUP_SIZE >= K_TEAM && !defined(VKP_SHARED_MEMORY_PATH)
    controlBarrier(gl_ScopeSubgroup, gl_ScopeSubgroup, gl_StorageSemanticsShared,
                   gl_SemanticsAcquireRelease);
#else
    barrier();
#endif
}

// Padding counts as the last digit, and so stays at the end.
void k_find_slots(uint real_items, uint shift, uint mask) {
    uint lane_bit = 1u << (vkp_thread() % K_TEAM);
    uint words = K_AREA + vkp_thread() / K_TEAM * K_DIGITS;
    barrier();
    [[unroll]] for (uint w = 0; w < K_TEAMS * K_DIGITS; w += VKP_WORKGROUP_SIZE)
        vkp_shared[K_AREA + w + vkp_thread()] = 0;
    barrier();

    K_EACH_ITEM({
        uint digit = item < real_items ? k_digit(k_held[item], shift, mask) : K_DIGITS - 1;
        atomicAdd(vkp_shared[words + digit], 0x10000u | lane_bit);
        k_team_barrier();
        uint word = vkp_shared[words + digit];
        k_team_barrier();
        uint from_me_on = bitCount(word & (0x10000u - lane_bit));
        if (from_me_on == 1)
            vkp_shared[words + digit] = word & 0xFFFF0000u;
        k_team_barrier();
        k_slots[item] = ((word >> 16) - from_me_on) << 16 | (words + digit);
    })
    barrier();

    K_EACH_DIGIT(digit) {
        uint total = 0;
        for (uint team = 0; team < K_TEAMS; team++)
            total += vkp_shared[K_AREA + team * K_DIGITS + digit] >> 16;
        vkp_shared[digit] = total;
    }
    k_scan_digits();
    K_EACH_DIGIT(digit) {
        uint start = vkp_shared[digit];
        for (uint team = 0; team < K_TEAMS; team++) {
            uint count = vkp_shared[K_AREA + team * K_DIGITS + digit] >> 16;
            vkp_shared[K_AREA + team * K_DIGITS + digit] = start;
            start += count;
        }
    }
    barrier();
    K_EACH_ITEM(k_slots[item] = (k_slots[item] >> 16) + vkp_shared[k_slots[item] & 0xFFFFu])
}

void k_put_keys() {
    barrier();
    K_EACH_ITEM({
        [[unroll]] for (uint i = 0; i < K_KEY_WORDS; i++)
            vkp_shared[K_AREA + i * K_ITEMS * VKP_WORKGROUP_SIZE + k_slots[item]] = vkp_word(k_held[item], i);
    })
    barrier();
}

K_RANK k_key_in(uint slot) {
    K_RANK key = K_RANK(0);
    [[unroll]] for (uint i = 0; i < K_KEY_WORDS; i++)
        vkp_set_word(key, i, vkp_shared[K_AREA + i * K_ITEMS * VKP_WORKGROUP_SIZE + slot]);
    return key;
}

void k_put_words(uint words[K_ITEMS]) {
    barrier();
    K_EACH_ITEM(vkp_shared[K_AREA + k_slots[item]] = words[item])
    barrier();
}

#ifdef K_RECORD_SIZE
// A unit of the value that goes with key i. Without a view of values, that is i itself.
uint k_value_unit(uint i, uint byte) {
    uint unit = byte == 0 ? i : 0u;
    if (k_values.count > 0)
        unit = k_load_unit(vkp_address(k_values, 0ul, i) + byte, k_unit).x;
    return unit;
}

void k_store_value_unit(uint i, uint byte, uint unit) {
    k_store_unit(vkp_address(k_output_values, 0ul, i) + byte, k_unit, uvec4(unit));
}
#endif
