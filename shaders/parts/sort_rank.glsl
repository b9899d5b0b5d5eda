// Sorts K_USED_ITEMS keys a thread, at most K_ITEMS, by one digit, within a workgroup and stably.
//
// Teams of K_TEAM threads each take a run of the keys, and count each digit in the high half of a
// word of their own. Those words later make room for the keys on their way to their slots.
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

// Returns a bit for each thread of the team that has the same digit, and the digit's word. A team
// of 32 is part of a subgroup and votes on each bit; one of 16 meets in the word's low half.
uint k_find_peers(uint digit, uint at, uint own_bit, out uint word) {
#if K_TEAM == 32
    uint peers = ~0u;
    VKP_UNROLL(8, bit, {
        bool set = (digit & 1u << bit) != 0;
        peers &= subgroupBallot(set)[vkp_lane() % VKP_SUBGROUP_SIZE / 32] ^ mix(~0u, 0u, set);
    })
    word = vkp_shared[at];
    return peers;
#else
    atomicOr(vkp_shared[at], own_bit);
    k_team_barrier();
    uint both = vkp_shared[at];
    word = both & 0xFFFF0000u;
    return both & 0xFFFFu;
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
        uint digit = mix(K_DIGITS - 1, k_digit(k_held[item], shift, mask), item < real_items);
        uint word;
        uint peers = k_find_peers(digit, words + digit, lane_bit, word);
        word += bitCount(peers & (lane_bit - 1)) << 16;
        k_team_barrier();
        if (peers <= 2 * lane_bit - 1)
            vkp_shared[words + digit] = word + 0x10000u;
        k_team_barrier();
        k_slots[item] = bitfieldInsert(word, words + digit, 0, 16);
    })
    barrier();

    K_EACH_DIGIT(digit) {
        uint total = 0;
        for (uint team = 0; team < K_TEAMS; team++)
            total += vkp_shared[K_AREA + team * K_DIGITS + digit] >> 16;
        vkp_shared[digit] = total;
    }
    k_scan_shared(0, K_DIGITS);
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
    K_EACH_ITEM(VKP_UNROLL(K_KEY_WORDS, i, {
        vkp_shared[K_AREA + i * K_ITEMS * VKP_WORKGROUP_SIZE + k_slots[item]] =
            vkp_word(k_held[item], i);
    }))
    barrier();
}

K_RANK k_key_in(uint slot) {
    K_RANK key = K_RANK(0);
    VKP_UNROLL(K_KEY_WORDS, i, {
        vkp_set_word(key, i, vkp_shared[K_AREA + i * K_ITEMS * VKP_WORKGROUP_SIZE + slot]);
    })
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
    bool given = k_values.count > 0;
    uint64_t origin = mix(vkp_push.table + VKP_TABLE_SPARE, k_values.address, given);
    uint unit = k_load_unit(origin + byte + uint64_t(i) * k_values.stride, K_UNIT).x;
    return mix(i * uint(byte == 0), unit, given);
}

void k_store_value_unit(uint i, uint byte, uint unit) {
    k_store_unit(vkp_address(k_output_values, 0ul, i) + byte, K_UNIT, uvec4(unit));
}
#endif
