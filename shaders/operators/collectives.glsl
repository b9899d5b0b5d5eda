// vkp_workgroup_k_op(state) and the rest of vkprim/workgroup.glsl, for this kind's operator.
#input $state_words
#input $rolls_shuffles  the loop over a state's words must stay a loop
#define K_STATE_WORDS $state_words
#define VKP_NAME k_op
#define VKP_TYPE K_STATE
#define VKP_WORDS K_STATE_WORDS
#define VKP_IDENTITY k_identity()
#define VKP_COMBINE(a, b) k_combine(a, b)
#ifdef K_IS_PLAIN
#define VKP_PLAIN_OPERATOR
#endif
#if $rolls_shuffles
#define VKP_EACH_WORD(statement) for (uint i = 0; i < VKP_WORDS; i++) statement;
#endif
#include "vkprim/workgroup.glsl"
