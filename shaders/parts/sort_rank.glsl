// Sorts a workgroup's keys stably by one digit. The stage defines K_USED_ITEMS, which is how many of
// its K_ITEMS keys a thread holds. It defines K_HOLDS_ORDERS if those are no keys but their places in the order.
//
// Teams of threads each take a run of the keys. A team counts each digit in the high half of a word
// of its own. Those words later make room for the keys on their way to their slots.
#input $ranked
#input $team        threads: 32 that vote with ballots, or 16 that meet in shared memory
#input $has_values  values or positions move with the keys
#include "parts/sort_digits.glsl"
#define K_TEAMS (VKP_WORKGROUP_SIZE / $team)
#define K_EACH_ITEM [[unroll]] for (uint item = 0; item < K_ITEMS; item++) if (item < K_USED_ITEMS)

// vkp_shared holds the digits' starts, then a word of the stage's for each digit, then this area.
#define K_AREA (2 * K_DIGITS)

K_RANK k_held[K_ITEMS];
uint k_slots[K_ITEMS];

uint k_place(const uint item) { return (vkp_thread() / $team * K_USED_ITEMS + item) * $team + vkp_thread() % $team; }

// How many of this thread's items lie below length, where the padding starts.
uint k_real_items(const uint length) { return vkp_divide_up(length - min(length, k_place(0)), $team); }

void k_team_barrier() {
#if VKP_SUBGROUP_SIZE >= $team && !defined(VKP_SHARED_MEMORY_PATH)
    controlBarrier(gl_ScopeSubgroup, gl_ScopeSubgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
#else
    barrier();
#endif
}

// Returns a bit for each thread of the team that has the same digit. word is set to the team's word
// for that digit, which is vkp_shared[at].
uint k_find_peers(const uint digit, const uint at, const uint own_bit, out uint word) {
#if $team == 32
    uint peers = ~0u;
    [[unroll]] for (uint bit = 0; bit < 8; bit++) {
        bool set = (digit & 1u << bit) != 0;
        peers &= subgroupBallot(set)[vkp_lane() % VKP_SUBGROUP_SIZE / 32] ^ mix(~0u, 0u, set);
    }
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

// Turns each team's count of a digit into the first slot of those keys.
void k_find_starts() {
    K_EACH_DIGIT {
        uint total = 0;
        for (uint team = 0; team < K_TEAMS; team++)
            total += vkp_shared[K_AREA + team * K_DIGITS + K_DIGIT] >> 16;
        vkp_shared[K_DIGIT] = total;
    }
    k_scan_shared(0, K_DIGITS);
    K_EACH_DIGIT {
        uint start = vkp_shared[K_DIGIT];
        for (uint team = 0; team < K_TEAMS; team++) {
            uint count = vkp_shared[K_AREA + team * K_DIGITS + K_DIGIT] >> 16;
            vkp_shared[K_AREA + team * K_DIGITS + K_DIGIT] = start;
            start += count;
        }
    }
}

// Sets k_slots. Padding counts as the last digit, and so stays at the end.
void k_find_slots(const uint real_items, const uint shift, const uint mask) {
    uint lane_bit = 1u << (vkp_thread() % $team);
    uint words = K_AREA + vkp_thread() / $team * K_DIGITS;
    barrier();
    [[unroll]] for (uint w = 0; w < K_TEAMS * K_DIGITS; w += VKP_WORKGROUP_SIZE)
        vkp_shared[K_AREA + w + vkp_thread()] = 0;
    barrier();
    K_EACH_ITEM {
#ifdef K_HOLDS_ORDERS
        uint digit = mix(K_DIGITS - 1, uint(k_held[item] >> shift) & mask, item < real_items);
#else
        uint digit = mix(K_DIGITS - 1, k_digit(k_held[item], shift, mask), item < real_items);
#endif
        uint word;
        uint peers = k_find_peers(digit, words + digit, lane_bit, word);
        word += bitCount(peers & (lane_bit - 1)) << 16;
        k_team_barrier();
        if (peers <= 2 * lane_bit - 1) // The last of the peers counts them all.
            vkp_shared[words + digit] = word + 0x10000u;
        k_team_barrier();
        // For now a slot holds the key's rank within its team, and where the team's word is.
        k_slots[item] = bitfieldInsert(word, words + digit, 0, 16);
    }
    barrier();
    k_find_starts();
    barrier();
    K_EACH_ITEM k_slots[item] = (k_slots[item] >> 16) + vkp_shared[k_slots[item] & 0xFFFFu];
}

void k_put_keys() {
    barrier();
    K_EACH_ITEM {
        [[unroll]] for (uint w = 0; w < ${ranked.words}; w++)
            vkp_shared[K_AREA + w * K_ITEMS * VKP_WORKGROUP_SIZE + k_slots[item]] = vkp_word(k_held[item], w);
    }
    barrier();
}

K_RANK k_key_in(const uint slot) {
    K_RANK key = K_RANK(0);
    [[unroll]] for (uint w = 0; w < ${ranked.words}; w++)
        vkp_set_word(key, w, vkp_shared[K_AREA + w * K_ITEMS * VKP_WORKGROUP_SIZE + slot]);
    return key;
}

void k_put_words(const uint words[K_ITEMS]) {
    barrier();
    K_EACH_ITEM vkp_shared[K_AREA + k_slots[item]] = words[item];
    barrier();
}

#if $has_values
#input k_values         empty for positions
#input k_output_values
#include "parts/units.glsl"

// A unit of the value that goes with key i. For positions, that value is i itself.
uint k_value_unit(const uint i, const uint byte) {
    bool given = k_values.count > 0;
    Address origin = vkp_advance(vkp_choose(given, k_values.address, vkp_spare()), byte);
    uint unit = k_load_unit(vkp_skip(origin, i, k_values.stride), K_UNIT).x;
    return mix(i * uint(byte == 0), unit, given);
}

void k_store_value_unit(const uint i, const uint byte, const uint unit) {
    k_store_unit(vkp_advance(vkp_element(k_output_values, i), byte), K_UNIT, uvec4(unit));
}
#endif
