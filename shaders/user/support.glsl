// The functions that user/rewrite.c and spirv/bounds.c make the user's code call.
#include "parts/bad_indices.glsl"

// The position that a bad index is reported at.
Position vkp_position;

uint vkp_checked_index(const Position index, const uint length) {
    bool inside = index < length;
    if (!inside)
        vkp_note_bad_index(vkp_position);
    return inside ? uint(index) : 0u;
}

// These are overloads and not a conversion, so that a float as a view's index does not compile.
Position vkp_index(const int index) { return Position(index); }
Position vkp_index(const uint index) { return Position(index); }
Position vkp_index(const int64_t index) { return Position(index); }
Position vkp_index(const uint64_t index) { return Position(index); }

#define VKP_FOR_SHAPES(declare, from, from_vector, to, to_vector) declare(from, to) \
declare(from_vector##2, to_vector##2) declare(from_vector##3, to_vector##3) declare(from_vector##4, to_vector##4)

#define VKP_FOR_NUMBERS(declare) VKP_FOR_SHAPES(declare, double, dvec, double, dvec) \
VKP_FOR_SHAPES(declare, float, vec, float, vec) VKP_FOR_SHAPES(declare, float16_t, f16vec, float, vec) \
VKP_FOR_SHAPES(declare, int8_t, i8vec, float, vec) VKP_FOR_SHAPES(declare, uint8_t, u8vec, float, vec) \
VKP_FOR_SHAPES(declare, int16_t, i16vec, float, vec) VKP_FOR_SHAPES(declare, uint16_t, u16vec, float, vec) \
VKP_FOR_SHAPES(declare, int, ivec, float, vec) VKP_FOR_SHAPES(declare, uint, uvec, float, vec) \
VKP_FOR_SHAPES(declare, int64_t, i64vec, float, vec) VKP_FOR_SHAPES(declare, uint64_t, u64vec, float, vec)

// An operand that GLSL would not mix with a float. A double stays one.
#define VKP_AS_FLOAT(from, to) to vkp_as_float(const from value) { return to(value); }
VKP_FOR_NUMBERS(VKP_AS_FLOAT)

// An expression's result. The overload that is called shows user/examination.c its type.
#define VKP_RESULT(from, to) from vkp_result(const from value) { return value; }
VKP_FOR_NUMBERS(VKP_RESULT)
VKP_FOR_SHAPES(VKP_RESULT, bool, bvec, bool, bvec)

// GLSL's functions that take no double. routines/double_math.glsl has them.
#define VKP_UNARY(name, type) spirv_instruction(set = "vkp_##name", id = 1) type vkp_##name(type x);
#define VKP_BINARY(name, routine, type) spirv_instruction(set = "vkp_##routine", id = 1) type vkp_##name(type x, type y);
#define VKP_MATH(type) VKP_BINARY(pow, pow, type) VKP_BINARY(atan, atan2, type) \
VKP_UNARY(exp, type) VKP_UNARY(exp2, type) VKP_UNARY(log, type) VKP_UNARY(log2, type) \
VKP_UNARY(sin, type) VKP_UNARY(cos, type) VKP_UNARY(tan, type) \
VKP_UNARY(asin, type) VKP_UNARY(acos, type) VKP_UNARY(atan, type) \
VKP_UNARY(sinh, type) VKP_UNARY(cosh, type) VKP_UNARY(tanh, type) \
VKP_UNARY(asinh, type) VKP_UNARY(acosh, type) VKP_UNARY(atanh, type) \
VKP_UNARY(radians, type) VKP_UNARY(degrees, type)
VKP_MATH(double)
VKP_MATH(dvec2)
VKP_MATH(dvec3)
VKP_MATH(dvec4)
