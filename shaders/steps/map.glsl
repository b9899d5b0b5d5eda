// The source's value.
#input $output
#include "parts/source.glsl"
#define K_RESULT_PARAMETER , out ${output.bits} bits

void k_compute(const Position i
#include "steps/element.glsl"
    bits = ${output.to_bits}(value);
}
