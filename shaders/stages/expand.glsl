// Each output takes the element whose segment it lies in. k_count is the number of outputs.
#input $depth    outputs that a thread has in flight
#input $output   the types of k_output, k_sources and k_ranks; none without
#input $sources
#input $ranks
#input k_written
#input k_tile
#include "parts/moved.glsl"
#include "parts/count_output.glsl"
#define K_EACH_OUTPUT [[unroll]] for (uint d = 0; d < $depth; d++)

void k_run(const uint group) {
    if (group == 0 && vkp_thread() == 0) {
        if (k_segments > 0 && k_offset(k_segments) > k_capacity)
            vkp_report(vkp_member, VKPI_FAULT_CAPACITY, k_capacity);
        k_store_count(k_written, k_count);
    }
    uint length = vkp_tile_length(k_count, Position(group) * k_tile, k_tile);
    uint end = group * k_tile + length;
    [[dont_unroll]] for (uint start = group * k_tile + vkp_thread(); start < end; start += $depth * VKP_WORKGROUP_SIZE) {
        uint sources[$depth], starts[$depth];
        k_element elements[$depth];
        uvec2 entries[$depth];
        K_EACH_OUTPUT entries[d] = k_entry_of(min(start + d * VKP_WORKGROUP_SIZE, end - 1));
        K_EACH_OUTPUT sources[d] = k_segment_in(entries[d], min(start + d * VKP_WORKGROUP_SIZE, end - 1));
        K_EACH_OUTPUT {
            starts[d] = k_start_of(sources[d]);
#if ${output.given}
            elements[d] = k_element_at(Position(0), sources[d]);
#endif
        }
        K_EACH_OUTPUT {
            uint i = start + d * VKP_WORKGROUP_SIZE;
            if (i < end) {
#if ${output.given}
                k_move(vkp_element(k_output, i), elements[d], Position(sources[d]));
#endif
#if ${sources.given}
                VKP_AT($sources, vkp_element(k_sources, i)) = $sources(sources[d]);
#endif
#if ${ranks.given}
                VKP_AT($ranks, vkp_element(k_ranks, i)) = $ranks(i - starts[d]);
#endif
            }
        }
    }
}
