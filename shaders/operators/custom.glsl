// The user's operator.
#input $code  the prefix of the user's functions
#include "operators/plain.glsl"

spirv_instruction(set = "${code}identity", id = 1) K_STATE k_identity();
spirv_instruction(set = "${code}combine", id = 1) K_STATE k_combine(K_STATE a, K_STATE b);
