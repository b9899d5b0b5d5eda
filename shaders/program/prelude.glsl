// The start of every generated shader, after its version and the VKP_ macros of the device and the
// program. Each kind of stage follows, with its k_ and K_ names numbered; main.glsl ends it.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_GOOGLE_cpp_style_line_directive : require
#extension GL_KHR_memory_scope_semantics : require

layout(local_size_x = VKP_WORKGROUP_SIZE) in;

#define VKP_EXPLICIT_TYPES
#include "vkprim/lanes.glsl"
#include "program/unrolling.glsl"
#include "vkprim/words.glsl"
#include "vkprim/workgroup_storage.glsl"
#include "program/memory.glsl"
#include "program/table.glsl"
#include "program/arguments.glsl"
#include "program/workgroups.glsl"
#include "program/expressions.glsl"
#if VKP_DIVIDES_IN_SOFTWARE
#include "program/division.glsl"
#endif
