// The shared memory that all workgroup reductions and scans of a shader use in turn.
#ifndef VKP_WORKGROUP_STORAGE_GLSL
#define VKP_WORKGROUP_STORAGE_GLSL

#ifndef VKP_MAX_WORDS
#define VKP_MAX_WORDS 4
#endif

shared uint vkp_subgroup_totals[VKP_MAX_SUBGROUPS * VKP_MAX_WORDS];

#endif
