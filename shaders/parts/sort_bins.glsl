// The quick way of stages/sort_pieces.glsl. A piece has as many bins as keys, and a key's bin follows from
// where it lies between the workgroup's least and greatest. Each key then counts those in its bin that
// come before it.
#input $ranked
#include "parts/least_order.glsl"

// The gaps keep a thread's adjacent counters from sharing a bank with other threads'.
#define K_COUNTER(bin) vkp_shared[(bin) + (bin) / 32]
const uint k_fullest_bin = 32; // a word has a bit for each of its keys

K_RANK k_least_order;
float k_scale;

// Floats tend to spread evenly by their values, and not by their bits.
#if ${ranked.is_float} && ${ranked.size} == 4
bool k_by_value;

float k_distance(const K_RANK order) {
    float by_value = abs(uintBitsToFloat(k_key_of(order)) - uintBitsToFloat(k_key_of(k_least_order)));
    return mix(float(order - k_least_order), by_value, k_by_value);
}

void k_choose_distance(const K_RANK greatest) {
    uint largest = max(k_key_of(k_least_order) & ~k_sign, k_key_of(greatest) & ~k_sign);
    k_by_value = k_end_bit - k_first_bit == 32 && largest > floatBitsToUint(1e-20) && largest < floatBitsToUint(1e30);
}
#else
float k_distance(const K_RANK order) { return float(order - k_least_order); }
void k_choose_distance(const K_RANK greatest) {}
#endif

void k_find_scale() {
    K_RANK least = k_top_rank, greatest = K_RANK(0);
    K_EACH_ITEM {
        least = min(least, k_held[item]);
        greatest = max(greatest, k_held[item]);
    }
    k_least_order = vkp_workgroup_k_lowest(least);
    greatest = k_top_rank - vkp_workgroup_k_lowest(k_top_rank - greatest);
    k_choose_distance(greatest);
    k_scale = 1.0 / max(k_distance(greatest), 1e-30);
}

// Turns each counter into its bin's first slot, with the count in the high half. Fails if a bin is too full.
bool k_place_bins() {
    uint sum = 0, fullest = 0;
    K_EACH_ITEM {
        uint count = K_COUNTER(vkp_thread() * K_ITEMS + item);
        sum += count;
        fullest = max(fullest, count);
    }
    uint total;
    uint before = vkp_workgroup_exclusive_add(sum | uint(fullest > k_fullest_bin) << 16, total);
    K_EACH_ITEM {
        uint count = K_COUNTER(vkp_thread() * K_ITEMS + item);
        K_COUNTER(vkp_thread() * K_ITEMS + item) = before | count << 16;
        before += count;
    }
    return vkp_uniform(total) >> 16 == 0;
}

// Sorts k_origins, unless it fails.
bool k_sort_by_bins() {
    uint bins[K_ITEMS], ties[K_ITEMS];
    barrier();
    K_EACH_ITEM K_COUNTER(item * VKP_WORKGROUP_SIZE + vkp_thread()) = 0;
    k_find_scale();
    // A greater key never gets an earlier bin, since rounding keeps the order.
    K_EACH_ITEM {
        uint length = k_origins[item] & 0xFFFFu;
        bins[item] = (k_origins[item] >> 16) + min(uint(k_distance(k_held[item]) * k_scale * float(length)), length - 1);
        k_origins[item] += k_place(item) - length;
    }
    barrier();
    // Padding adds nothing, and at counters of its own so that it does not queue.
    K_EACH_ITEM bins[item] = mix(k_place(item), bins[item], k_place(item) < k_length);
    K_EACH_ITEM k_slots[item] = atomicAdd(K_COUNTER(bins[item]), uint(k_place(item) < k_length));
    barrier();
    if (!k_place_bins())
        return false;
    barrier();
    K_EACH_ITEM {
        // Padding stays where it is, in a bin that counts as empty.
        bins[item] = mix(k_place(item), K_COUNTER(bins[item]), k_place(item) < k_length);
        k_slots[item] = (bins[item] & 0xFFFFu) + mix(0u, k_slots[item], k_place(item) < k_length);
    }
    k_put_keys();
    K_EACH_ITEM {
        uint start = bins[item] & 0xFFFFu, less = 0, equal = 0;
        for (uint other = 0; other < bins[item] >> 16; other++) {
            K_RANK key = k_key_in(start + other);
            less += uint(key < k_held[item]);
            equal |= uint(key == k_held[item]) << other;
        }
        ties[item] = equal & ~(1u << (k_slots[item] - start));
        bins[item] = start | less << 16;
    }
    // Among equal keys, the one from the earlier place comes first.
    k_put_words(k_origins);
    K_EACH_ITEM {
        uint start = bins[item] & 0xFFFFu;
        k_slots[item] = start + (bins[item] >> 16);
        for (uint left = ties[item]; left != 0; left &= left - 1)
            k_slots[item] += uint(vkp_shared[K_AREA + start + findLSB(left)] < k_origins[item]);
    }
    k_move_origins();
    return true;
}
