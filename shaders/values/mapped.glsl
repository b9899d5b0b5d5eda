// An element's value is the result of the user's map.
spirv_instruction(set = "k_map", id = 1) K_VALUE k_map(Position i
#include "parts/element_parameters.glsl"

K_VALUE k_value_of(const k_element e, const Position i) {
    return k_map(i
#include "parts/element_arguments.glsl"
}
