// The element that an index names.
#input $index
#input $gathered  the type of the input's elements
#include "parts/gather_source.glsl"

void k_compute(const Position i, const ${index.bits} index, out ${gathered.bits} bits) {
    k_swap_faults();
    [[unroll]] for (uint c = 0; c < ${gathered.components}; c++) {
        Address at = k_source(Position($index(index)), c * ${gathered.scalar.size}, i);
#if ${gathered.components} == 1
        bits = VKP_AT(${gathered.bits}, at);
#else
        bits[c] = VKP_AT(${gathered.scalar.bits}, at);
#endif
    }
    k_swap_faults();
}
