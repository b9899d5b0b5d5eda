// vkp_workgroup_k_lowest(order) and the rest of vkprim/workgroup.glsl, for the least of some K_RANKs.
#input $ranked
#define VKP_NAME k_lowest
#define VKP_TYPE K_RANK
#define VKP_WORDS ${ranked.words}
#define VKP_IDENTITY k_top_rank
#define VKP_COMBINE(a, b) min(a, b)
#define VKP_PLAIN_OPERATOR
#include "vkprim/workgroup.glsl"
