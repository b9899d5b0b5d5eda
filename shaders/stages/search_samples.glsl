// Copies the keys that parts/search_samples.glsl wants.
#input $sample_bits
#input k_tile  samples of level 1
#include "parts/search_samples.glsl"
#define K_TILED_LENGTH (k_key_count >> $sample_bits)

void k_run(const uint group) {
    uint length = vkp_tile_length(K_TILED_LENGTH, Position(group) * k_tile, k_tile);
    for (uint at = vkp_thread(); at < length; at += VKP_WORKGROUP_SIZE) {
        uint count = (group * k_tile + at + 1) << $sample_bits;
        K_KEY key = VKP_AT(K_KEY, k_sample(0, count));
        for (uint level = 1; level <= min(k_levels, uint(findLSB(count)) / $sample_bits); level++)
            VKP_AT(K_KEY, k_sample(level, count)) = key;
    }
}
