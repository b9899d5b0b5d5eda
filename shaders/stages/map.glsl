// output[i] = the source's value i. Where all views are aligned, it moves whole batches.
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

void k_run(const uint group) {
    const uint step = VKP_WORKGROUP_SIZE * K_PACK;
    Position first = Position(group) * k_tile;
    uint length = vkp_tile_length(k_count, first, k_tile);
    bool aligned = k_is_aligned(Position(0)) && k_output_is_aligned();
    uint done = 0;
    [[dont_unroll]] for (; aligned && done + K_BATCH * step <= length; done += K_BATCH * step) {
        Position mine = first + (done + vkp_thread() * K_PACK);
        k_fetch(mine, step, false);
        [[unroll]] for (uint pack = 0; pack < K_BATCH; pack++) {
            K_VALUE values[K_PACK];
            [[unroll]] for (uint item = 0; item < K_PACK; item++) {
                Position i = mine + (pack * step + item);
                values[item] = K_VALUE_OF(k_fetched(pack, item, i), i);
            }
            k_store_pack(mine + pack * step, values);
        }
    }
    for (uint at = done + vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE)
        k_store(k_output, first + at, k_value_at(first, at));
}
#undef k_store
