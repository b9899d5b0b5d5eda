// Sorts the short segments, and the pieces of long ones, that start in a window. Where bins fail, it
// sorts them together by the keys' digits and then by their pieces'. Only the origins travel with the
// keys' places in the order; keys and values are fetched at the end.
#input $has_values
#input $team
#input k_keys
#input k_tile             the window
#input k_local_positions
#define K_USED_ITEMS K_ITEMS // also in a window that is not full, since branches would make loads wait
#define K_HOLDS_ORDERS
#include "parts/locating.glsl"
#include "parts/sort_rank.glsl"
#include "parts/sort_sides.glsl"

uint k_begin, k_length; // of the workgroup's elements
uint k_origins[K_ITEMS]; // The low half is a key's first place, and the high half where its piece begins.

// Padding repeats the last element.
uint k_element_of(const uint place) { return k_begin + min(place, k_length - 1); }

// The first place at or after this one where a piece starts.
uint k_next_piece(const Position place) {
    uint i = uint(min(place, k_count - 1));
    uint segment = k_segment_of(i), start = k_start_of(segment);
    uint next = start + min((i - start + k_piece - 1) & ~(k_piece - 1), k_length_of(segment));
    return place < k_count ? clamp(next, i, uint(k_count)) : uint(k_count);
}

// Sets k_origins, but for now with the length of the key's piece in the low half.
void k_find_pieces(const bool is_one_piece) {
    K_EACH_ITEM k_origins[item] = k_length;
    // Four searches at a time have enough loads in flight, and leave enough registers.
    if (!is_one_piece) [[unroll]] for (uint quartet = 0; quartet < K_ITEMS; quartet += 4) {
        uvec2 entries[4];
        uint segments[4];
        [[unroll]] for (uint k = 0; k < 4; k++)
            entries[k] = k_entry_of(k_element_of(k_place(quartet + k)));
        [[unroll]] for (uint k = 0; k < 4; k++)
            segments[k] = k_segment_in(entries[k], k_element_of(k_place(quartet + k)));
        [[unroll]] for (uint k = 0; k < 4; k++) {
            uint first = clamp(k_start_of(segments[k]), k_begin, k_begin + k_length - 1) - k_begin;
            uint end = clamp(k_start_of(segments[k] + 1), k_begin + first + 1, k_begin + k_length) - k_begin;
            k_origins[quartet + k] = end - first | first << 16;
        }
    }
}

void k_move_origins() {
    k_put_words(k_origins);
    K_EACH_ITEM k_origins[item] = vkp_shared[K_AREA + k_place(item)];
}

#include "parts/sort_bins.glsl"

// One loop serves the keys and then the pieces, so that the ranking is compiled once.
void k_sort_by_digits(const bool is_one_piece) {
    uint key_passes = vkp_divide_up(k_end_bit - k_first_bit, 8);
    uint passes = key_passes + mix(2u, 0u, is_one_piece);
    for (uint pass = 0; pass < passes; pass++) {
        if (pass == key_passes)
            K_EACH_ITEM k_held[item] = K_RANK(k_origins[item] >> 16);
        k_find_slots(k_real_items(k_length), 8 * mix(pass, pass - key_passes, pass >= key_passes), 0xFFu);
        if (pass + 1 != key_passes && pass + 1 != passes) {
            k_put_keys();
            K_EACH_ITEM k_held[item] = k_key_in(k_place(item));
        }
        k_move_origins();
    }
}

// Only the first and the last segment can be long, and so start on the other side.
void k_store(const uint first_segment, const uint last_segment) {
    uint head_end = (k_start_of(first_segment) + k_length_of(first_segment)) * (k_passes_of(k_length_of(first_segment)) % 2);
    uint tail_begin = mix(~0u, k_start_of(last_segment), k_passes_of(k_length_of(last_segment)) % 2 == 1);
    uint sides = 1 + uint(head_end > 0 || tail_begin != ~0u);
    uint own = k_begin + k_place(0) + vkp_opaque_zero(); // Or the places would stay in registers throughout.
#define K_FOR_EACH_SIDE [[dont_unroll]] for (uint side = 0; side < sides; side++)
#define K_IF_ON_SIDE(i) if (mix(false, uint(mix(i < head_end, true, i >= tail_begin)) == side, i < k_begin + k_length))
    K_EACH_ITEM k_held[item] = K_RANK(VKP_AT(K_KEY, vkp_element(k_keys, k_element_of(k_origins[item] & 0xFFFFu))));
    vkp_buffer_barrier(); // The sort may be in place.
    K_FOR_EACH_SIDE {
        vkp_view keys = k_side(k_output, k_other_keys, side == 1);
        if (keys.count > 0) K_EACH_ITEM {
            uint i = own + item * $team;
            K_IF_ON_SIDE(i) VKP_AT(K_KEY, vkp_element(keys, i)) = K_KEY(k_held[item]);
        }
    }
#if $has_values
    uint first_start = k_start_of(first_segment);
    K_EACH_ITEM {
        uint start = mix(k_begin + (k_origins[item] >> 16), first_start, k_origins[item] >> 16 == 0);
        k_origins[item] = k_element_of(k_origins[item] & 0xFFFFu) - start * k_local_positions;
    }
    for (uint byte = 0; byte < K_RECORD_SIZE; byte += K_UNIT) {
        uint units[K_ITEMS];
        K_EACH_ITEM units[item] = k_value_unit(k_origins[item], byte);
        vkp_buffer_barrier();
        K_FOR_EACH_SIDE {
            vkp_view values = k_side(k_output_values, k_other_values, side == 1);
            K_EACH_ITEM {
                uint i = own + item * $team;
                K_IF_ON_SIDE(i) k_store_unit(vkp_advance(vkp_element(values, i), byte), K_UNIT, uvec4(units[item]));
            }
        }
    }
#endif
}

void k_run(const uint group) {
    Position window = Position(group) * k_tile;
    if (window >= k_count)
        return;
    k_begin = vkp_uniform(k_next_piece(window));
    k_length = vkp_uniform(vkp_tile_length(Position(k_next_piece(window + k_tile)), Position(k_begin), K_ITEMS * VKP_WORKGROUP_SIZE));
    if (k_length == 0)
        return;
    K_EACH_ITEM k_held[item] = k_compared(k_order_at(vkp_element(k_keys, k_element_of(k_place(item)))));
    uint first_segment = vkp_uniform(k_segment_of(k_begin));
    uint last_segment = max(vkp_uniform(k_segment_of(k_begin + k_length - 1)), first_segment);
    k_find_pieces(first_segment == last_segment);
    if (!k_sort_by_bins())
        k_sort_by_digits(first_segment == last_segment);
    k_store(first_segment, last_segment);
}
