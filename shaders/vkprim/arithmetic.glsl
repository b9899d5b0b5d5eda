// Ready-made sum, min and max of float, int and uint: vkp_subgroup_sum(value),
// vkp_workgroup_max(value), vkp_workgroup_exclusive_sum(value, total) and the rest of
// subgroup.glsl and workgroup.glsl. Float min and max return NaN if any value is NaN.
#ifndef VKP_ARITHMETIC_GLSL
#define VKP_ARITHMETIC_GLSL

// GLSL leaves min and max undefined for NaN, and lets isnan always be false.
bool vkp_is_nan(float value) { return (floatBitsToUint(value) & 0x7FFFFFFFu) > 0x7F800000u; }
float vkp_float_min(float a, float b) { return vkp_is_nan(b) || (!vkp_is_nan(a) && b < a) ? b : a; }
float vkp_float_max(float a, float b) { return vkp_is_nan(b) || (!vkp_is_nan(a) && b > a) ? b : a; }

float vkp_float_sum(float a, float b) {
    precise float sum = a + b;
    return sum;
}

#define VKP_NAME sum
#define VKP_TYPE float
#define VKP_WORDS 1
#define VKP_IDENTITY 0.0
#define VKP_COMBINE(a, b) vkp_float_sum(a, b)
#include "workgroup.glsl"

#define VKP_NAME min
#define VKP_TYPE float
#define VKP_WORDS 1
#define VKP_IDENTITY uintBitsToFloat(0x7F800000u)
#define VKP_COMBINE(a, b) vkp_float_min(a, b)
#include "workgroup.glsl"

#define VKP_NAME max
#define VKP_TYPE float
#define VKP_WORDS 1
#define VKP_IDENTITY uintBitsToFloat(0xFF800000u)
#define VKP_COMBINE(a, b) vkp_float_max(a, b)
#include "workgroup.glsl"

#define VKP_NAME sum
#define VKP_TYPE int
#define VKP_WORDS 1
#define VKP_IDENTITY 0
#define VKP_COMBINE(a, b) (a + b)
#include "workgroup.glsl"

#define VKP_NAME min
#define VKP_TYPE int
#define VKP_WORDS 1
#define VKP_IDENTITY 0x7FFFFFFF
#define VKP_COMBINE(a, b) min(a, b)
#include "workgroup.glsl"

#define VKP_NAME max
#define VKP_TYPE int
#define VKP_WORDS 1
#define VKP_IDENTITY int(0x80000000u)
#define VKP_COMBINE(a, b) max(a, b)
#include "workgroup.glsl"

#define VKP_NAME sum
#define VKP_TYPE uint
#define VKP_WORDS 1
#define VKP_IDENTITY 0u
#define VKP_COMBINE(a, b) (a + b)
#include "workgroup.glsl"

#define VKP_NAME min
#define VKP_TYPE uint
#define VKP_WORDS 1
#define VKP_IDENTITY 0xFFFFFFFFu
#define VKP_COMBINE(a, b) min(a, b)
#include "workgroup.glsl"

#define VKP_NAME max
#define VKP_TYPE uint
#define VKP_WORDS 1
#define VKP_IDENTITY 0u
#define VKP_COMBINE(a, b) max(a, b)
#include "workgroup.glsl"

#endif
