// output[i] = the source's value i. Where all views are aligned, it moves batches of packs.
#input $has_output  0 for a pass whose steps store all there is
#input k_tile       elements
#include "parts/source.glsl"
#if $has_output
#include "parts/sink.glsl"
#else
bool k_output_is_aligned() { return true; }
void k_store_pack(const Position first, const K_VALUE values[K_PACK]) {}
#define k_store(view, i, value) value
#endif

void k_map_pack(const uint pack, const Position first) {
    K_VALUE values[K_PACK];
    [[unroll]] for (uint item = 0; item < K_PACK; item++)
        values[item] = K_VALUE_OF(k_fetched(pack, item, first + item), first + item);
    k_store_pack(first, values);
}

void k_run(const uint group) {
    const uint step = VKP_WORKGROUP_SIZE * K_PACK;
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    uint done = 0;
    if (k_is_aligned(Position(0)) && k_output_is_aligned()) {
        done = length - length % K_PACK;
        [[dont_unroll]] for (uint at = vkp_thread() * K_PACK; at < done; at += K_BATCH * step) {
            k_fetch(first + at, step, done - at, false);
            [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++) {
                if (pack == 0 || at + pack * step < done)
                    k_map_pack(pack, first + (at + pack * step));
            }
        }
    }
    for (uint at = done + vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE)
        k_store(k_output, first + at, k_value_at(first, at));
}
#undef k_store
