// output[i] = input[indices[i]]. A tile is k_tile units of the output, and adjacent threads move
// adjacent units, so large records are read as widely as they are written.
#include "parts/gather_source.glsl"

// Several units a thread are loaded before any is stored, to keep more loads in flight.
void k_move(uint64_t first, uint at, uint unit, uint depth) {
    uint units = K_RECORD_SIZE / unit;
    uint64_t indices[K_DEPTH];
    uvec4 bits[K_DEPTH];
#define K_EACH_UNIT(statement) \
    VKP_UNROLL(K_DEPTH, d, if (d < depth) { uint mine = at + d * VKP_WORKGROUP_SIZE; statement; })
    K_EACH_UNIT(indices[d] = k_index_at(first, mine / units))
    K_EACH_UNIT({
        uint64_t source = k_source(indices[d], mine % units * unit, first + mine / units);
        bits[d] = k_load_unit(source, unit);
    })
    K_EACH_UNIT({
        uint64_t target = vkp_address(k_output, first, mine / units) + mine % units * unit;
        k_store_unit(target, unit, bits[d]);
    })
}

void k_run(uint group) {
    const uint wide_units = K_RECORD_SIZE / K_WIDE_UNIT;
    bool wide = K_UNIT == K_WIDE_UNIT;
    uint units = wide ? wide_units : K_RECORD_SIZE / K_UNIT;
    uint64_t first_unit = uint64_t(group) * k_tile;
    uint64_t first = wide ? first_unit / wide_units : first_unit / units;
    uint skipped = uint(first_unit - first * units);
    uint end = skipped + vkp_tile_length(k_count * units, first_unit, k_tile);
    uint at = skipped + vkp_thread();
    const uint span = (K_DEPTH - 1) * VKP_WORKGROUP_SIZE;
    [[dont_unroll]] for (; wide && at + span < end; at += K_DEPTH * VKP_WORKGROUP_SIZE)
        k_move(first, at, K_WIDE_UNIT, K_DEPTH);
    [[dont_unroll]] for (; at < end; at += VKP_WORKGROUP_SIZE)
        k_move(first, at, K_UNIT, 1);
}
