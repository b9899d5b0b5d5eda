// Finds the highest position that names each element of the output. Here k_output is scratch, with a
// word for each such element. A first stage zeroes the words that are named, and a second raises them.
#input k_zeroes  this is the first stage
#input $target
#if !${target.given}
#include "parts/moved.glsl"
#endif
#include "parts/scatter_loop.glsl"

void k_visit(const Position index, const Position i) {
    if (k_zeroes != 0)
        vkp_send(vkp_element(k_output, index), 0u);
    else
        atomicMax(VKP_AT(uint, vkp_element(k_output, index)), uint(i));
}

void k_run(const uint group) { k_visit_tile(group); }
