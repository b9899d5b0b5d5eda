// The user's operator.
#include "operators/plain.glsl"

spirv_instruction(set = "k_identity", id = 1) K_STATE k_identity();
spirv_instruction(set = "k_combine", id = 1) K_STATE k_combine(K_STATE a, K_STATE b);
