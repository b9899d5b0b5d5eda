// Gives each tile of a single-pass scan the total of all tiles before it.
//
// Each tile publishes its total as an entry. The last tile of each group of VKP_WORKGROUP_SIZE also
// publishes the group's total, and so on up a tree. A prefix is always made of the same entries in
// the same order, so floats are repeatable, and no tile depends on a chain of others.
//
// The stage defines K_ROUND, the elements that a workgroup holds at once, and later the three
// functions that are declared below.
#input $rounds           in a tile
#input $entry_size       bytes
#input $entry_alignment
#input $by_ticket        the device does not start workgroups in order
#input $disorder         bits that are flipped in each tile's number, to make entries missing
#input $is_float_sum
#input $rolls_shuffles
#input k_groups

// The running results just before a tile and at its end.
struct k_bounds { K_STATE before; K_STATE after; };

// Scans a round within the workgroup, keeps it in registers, and returns its total.
K_STATE k_scan_round(const Position first);

// The same total, to the bit, for a round of another workgroup. It keeps and stores nothing. This is
// rarely needed, so it is better short than fast.
K_STATE k_count_round(const Position first);
#if $rounds == 1
#define K_RARE_LOOP [[dont_unroll]]
#else
#define K_RARE_LOOP [[unroll]] // Loops within loops would soon use up a driver's cap on them.
#endif

// Stores the round that was last scanned. within is the total of the tile's earlier rounds.
void k_store_round(const Position first, const K_STATE within, const k_bounds tile);

#define K_TILE ($rounds * K_ROUND)
const uint k_none = ~0u;
const uint k_run_bit = 1u << 31;
uint k_tag;
K_STATE k_own_total;

// The entries follow counter 0, which is for tickets.
Address k_entry(const uint entry) {
    return vkp_skip(vkp_aligned(vkp_advance(vkp_counters, $entry_alignment), $entry_alignment), entry, $entry_size);
}

void k_publish(const uint entry, const K_STATE state) {
    [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++) {
        vkp_send(vkp_advance(k_entry(entry), 8 * w), k_tag | (vkp_word(state, w) & 0xFFFFu));
        vkp_send(vkp_advance(k_entry(entry), 8 * w + 4), k_tag | (vkp_word(state, w) >> 16));
    }
}

bool k_try_read(const uint entry, inout K_STATE state) {
    K_STATE read = state;
    uint stale = 0;
    [[unroll]] for (uint w = 0; w < K_STATE_WORDS; w++) {
        uint low = vkp_receive(vkp_advance(k_entry(entry), 8 * w)) ^ k_tag;
        uint high = vkp_receive(vkp_advance(k_entry(entry), 8 * w + 4)) ^ k_tag;
        stale |= low | high;
        vkp_set_word(read, w, low | (high << 16));
    }
    state = stale < k_run_bit ? read : state;
    return stale < k_run_bit;
}

// Where tiles are numbered by tickets, a missing entry is nearly always under way.
uint k_take_tile(const uint group) {
    uint tile = group;
#if $by_ticket
    if (k_groups > 1 && vkp_thread() == 0) {
        tile = atomicAdd(VKP_AT(uint, vkp_counter(0)), 1u);
        if (tile == k_groups - 1)
            vkp_send(vkp_counter(0), 0u);
    }
    tile = vkp_broadcast(tile);
#endif
#if $disorder != 0
    tile = (tile | $disorder) < k_groups ? tile ^ $disorder : tile;
#endif
    return tile;
}

// k_put_before(entry, count, bounds) puts the entries of the first count threads before the bounds.
#if $is_float_sum
// One tile's end must have the very bits of the next one's start. So both bounds are leaves of the
// same tree of additions as the entries, at the tile's own place, with zeros after it.
uint vkp_word(const k_bounds bounds, const uint i) {
    return i < K_STATE_WORDS ? vkp_word(bounds.before, i) : vkp_word(bounds.after, i - K_STATE_WORDS);
}

void vkp_set_word(inout k_bounds bounds, const uint i, const uint word) {
    if (i < K_STATE_WORDS)
        vkp_set_word(bounds.before, i, word);
    else
        vkp_set_word(bounds.after, i - K_STATE_WORDS, word);
}

#define VKP_NAME k_bounds
#define VKP_TYPE k_bounds
#define VKP_WORDS (2 * K_STATE_WORDS)
#define VKP_IDENTITY k_bounds(k_identity(), k_identity())
#define VKP_COMBINE(a, b) k_bounds(k_combine(a.before, b.before), k_combine(a.after, b.after))
#ifdef K_IS_PLAIN
#define VKP_PLAIN_OPERATOR
#endif
#if $rolls_shuffles
#define VKP_EACH_WORD(statement) for (uint i = 0; i < VKP_WORDS; i++) statement;
#endif
#include "vkprim/workgroup.glsl"

k_bounds k_put_before(const K_STATE entry, const uint count, const k_bounds bounds) {
    k_bounds leaf = k_bounds(entry, entry);
    return vkp_workgroup_k_bounds(vkp_thread() == count ? bounds : leaf);
}
#else
k_bounds k_put_before(const K_STATE entry, const uint count, const k_bounds bounds) {
    K_STATE entries = vkp_workgroup_k_op(entry);
    return k_bounds(k_combine(entries, bounds.before), k_combine(entries, bounds.after));
}
#endif

K_STATE k_tile_total(const uint tile, const bool is_own) {
    Position first = Position(tile) * K_TILE;
#if $rounds == 1
    return is_own ? k_scan_round(first) : k_count_round(first);
#else
    K_STATE total = k_identity();
    for (uint at = 0; at < vkp_tile_length(k_count, first, K_TILE); at += K_ROUND)
        total = k_combine(total, is_own ? k_scan_round(first + at) : k_count_round(first + at));
    return total;
#endif
}

// k_begin_tile(tile, is_empty), and k_bounds_of(tile), which also scans a tile of one round.
#ifdef VKP_ISOLATES
#include "parts/look_back_in_phases.glsl"
#else
#include "parts/look_back_at_once.glsl"
#endif

// Scans a tile, with init before all tiles. Returns true in the workgroup of the last one, where
// total is then that of init and all elements.
bool k_scan_tile(const uint group, const K_STATE init, out K_STATE total) {
    uint tile = k_take_tile(group);
    Position first = Position(tile) * K_TILE;
    uint length = vkp_tile_length(k_count, first, K_TILE);
    bool is_empty = tile > 0 && length == 0;
    k_begin_tile(tile, is_empty);
    if (is_empty)
        return false;
#if $rounds == 1
    k_bounds bounds = k_bounds_of(tile);
    if (!K_STORES_RESULTS)
        return false;
    bounds = k_bounds(k_combine(init, bounds.before), k_combine(init, bounds.after));
    k_store_round(first, k_identity(), bounds);
    total = bounds.after;
#else
    // A lone tile needs no look back, and so is read only once.
    k_bounds bounds = k_bounds(k_identity(), k_identity());
    if (k_groups > 1)
        bounds = k_bounds_of(tile);
    if (!K_STORES_RESULTS)
        return false;
    bounds = k_bounds(k_combine(init, bounds.before), k_combine(init, bounds.after));
    K_STATE within = k_identity();
    for (uint at = 0; at < length; at += K_ROUND) {
        K_STATE round_total = k_scan_round(first + at);
        k_store_round(first + at, within, bounds);
        within = k_combine(within, round_total);
    }
    total = k_groups > 1 ? bounds.after : k_combine(init, within);
#endif
    return vkp_has_result = first + length == k_count;
}
