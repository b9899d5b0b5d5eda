// The public subgroup and workgroup functions for this kind's operator.
#define VKP_NAME k_op
#define VKP_TYPE K_STATE
#define VKP_WORDS K_STATE_WORDS
#define VKP_IDENTITY k_identity()
#define VKP_COMBINE(a, b) k_combine(a, b)
#ifdef K_NATIVE
#define VKP_NATIVE K_NATIVE
#endif
#include "vkprim/workgroup.glsl"
