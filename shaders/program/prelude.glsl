// The start of every generated shader: what all stages, routines and users' code may use. Only
// what they do use ends up in the shader.
#input $workgroup_size
#input $subgroup_size
#input $subgroups         in a workgroup
#input $uses_subgroups    0 if shared memory stands in for subgroup operations
#input $shuffles_up       the device has subgroupShuffleUp
#input $shared_words      the length of vkp_shared
#input $collective_words  of the largest value in a workgroup reduction or scan
#version 460
#include "program/extensions.glsl"
#define VKP_WORKGROUP_SIZE $workgroup_size
#define VKP_SUBGROUP_SIZE $subgroup_size
#define VKP_MAX_SUBGROUPS $subgroups
#define VKP_MAX_WORDS $collective_words
#define VKP_EXPLICIT_TYPES
#if $subgroups == 1
#define VKP_ONE_SUBGROUP
#endif
#if !$uses_subgroups
#define VKP_SHARED_MEMORY_PATH
#elif $shuffles_up
#define VKP_RELATIVE_SHUFFLES
#endif
#include "vkprim/lanes.glsl"

layout(local_size_x = VKP_WORKGROUP_SIZE) in;
#if $shared_words > 0
shared uint vkp_shared[$shared_words];
#endif

#include "vkprim/words.glsl"
#include "vkprim/workgroup_storage.glsl"
#include "program/bfloat.glsl"
#include "program/addresses.glsl"
#include "program/memory.glsl"
#include "program/table.glsl"
#include "program/arguments.glsl"
#include "program/workgroups.glsl"
