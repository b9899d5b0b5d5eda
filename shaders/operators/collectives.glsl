// The public subgroup and workgroup functions for this kind's operator.
#define VKP_NAME k_op
#define VKP_TYPE K_STATE
#define VKP_WORDS K_STATE_WORDS
#define VKP_IDENTITY k_identity()
#define VKP_COMBINE(a, b) k_combine(a, b)
// With more shuffles than these written out, NVIDIA's driver takes tens of seconds or fails.
#if K_STATE_WORDS <= 2 || (K_STATE_WORDS <= 4 && K_BATCH <= 4)
#define VKP_EACH_WORD(statement) VKP_UNROLL(VKP_WORDS, i, statement)
#endif
#include "vkprim/workgroup.glsl"
