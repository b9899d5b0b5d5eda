// What stands before the user's texts when the real preprocessor reads them.
#input $accumulator  none if there is none, or if it is a struct
#input $workgroup_size
#input $subgroup_size
#version 460
#include "program/extensions.glsl"
#include "user/extensions.glsl"
#emit #define VKP_WORKGROUP_SIZE $workgroup_size
#emit #define VKP_SUBGROUP_SIZE $subgroup_size
#emit #define barrier() vkp_buffer_barrier()
#if ${accumulator.given}
#emit #define Acc $accumulator
#endif
