// output[i] = input[indices[i]]. Adjacent threads move adjacent units of the output, so large records
// are read as widely as they are written.
#input $depth   units that a thread has in flight
#input k_tile   units
#input k_count
#input k_output
#include "parts/units.glsl"
#include "parts/gather_source.glsl"

#define K_TILED_LENGTH k_count * (K_RECORD_SIZE >> findMSB(K_UNIT))

// Moves `depth` units. All are loaded before any is stored, to keep more loads in flight.
void k_move(const Position first, const uint at, const uint unit, const uint depth) {
    uint units = K_RECORD_SIZE / unit;
    Position indices[$depth];
    uvec4 bits[$depth];
    [[unroll]] for (uint d = 0; d < $depth; d++) {
        if (d < depth)
            indices[d] = k_index_at(first, (at + d * VKP_WORKGROUP_SIZE) / units);
    }
    [[unroll]] for (uint d = 0; d < $depth; d++) {
        uint mine = at + d * VKP_WORKGROUP_SIZE;
        if (d < depth)
            bits[d] = k_load_unit(k_source(indices[d], mine % units * unit, first + mine / units), unit);
    }
    [[unroll]] for (uint d = 0; d < $depth; d++) {
        uint mine = at + d * VKP_WORKGROUP_SIZE;
        if (d < depth)
            k_store_unit(vkp_advance(vkp_element_after(k_output, first, mine / units), mine % units * unit), unit, bits[d]);
    }
}

void k_run(const uint group) {
    const uint wide_units = K_RECORD_SIZE / K_WIDE_UNIT;
    bool wide = K_UNIT == K_WIDE_UNIT;
    uint units = wide ? wide_units : K_RECORD_SIZE / K_UNIT;
    Position first_unit = Position(group) * k_tile;
    Position first = wide ? first_unit / wide_units : first_unit / units;
    uint skipped = uint(first_unit - first * units);
    uint end = skipped + vkp_tile_length(k_count * units, first_unit, k_tile);
    uint at = skipped + vkp_thread();
    [[dont_unroll]] for (; wide && at + ($depth - 1) * VKP_WORKGROUP_SIZE < end; at += $depth * VKP_WORKGROUP_SIZE)
        k_move(first, at, K_WIDE_UNIT, $depth);
    [[dont_unroll]] for (; at < end; at += VKP_WORKGROUP_SIZE)
        k_move(first, at, K_UNIT, 1);
}
