#version 450
#extension GL_GOOGLE_include_directive : require
layout(local_size_x = 128) in;
#include "vkprim/arithmetic.glsl"

#define VKP_NAME brightest
#define VKP_TYPE vec3
#define VKP_WORDS 3
#define VKP_IDENTITY vec3(0)
#define VKP_COMBINE(a, b) max(a, b)
#include "vkprim/workgroup.glsl"

layout(binding = 0) buffer Pixels { vec4 pixels[]; };

void main() {
    vec4 pixel = pixels[gl_GlobalInvocationID.x];
    pixels[gl_GlobalInvocationID.x] =
        vec4(vkp_workgroup_brightest(pixel.rgb), vkp_workgroup_sum(pixel.a));
}
