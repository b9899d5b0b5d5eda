// Finds the highest position that names each output element, in two stages: the first zeroes the
// elements of k_output (scratch) that are named, and the second raises them.
#include "parts/scatter_loop.glsl"

void k_visit(uint64_t index, uint64_t i) {
    if (k_zeroes != 0)
        vkp_send(vkp_address(k_output, index), 0u);
    else
        atomicMax(VKP_AT(uint, vkp_address(k_output, index)), uint(i));
}

void k_run(uint group) { k_visit_tile(group); }
