// Values travel between invocations as 32-bit words: one for each component, two if it has 64 bits.
// For a struct of your own, overload vkp_word and vkp_set_word likewise.
// Define VKP_EXPLICIT_TYPES (with GL_EXT_shader_explicit_arithmetic_types) for the other widths.
#ifndef VKP_WORDS_GLSL
#define VKP_WORDS_GLSL

#define VKP_WORDS_OF_VECTOR(type, scalar, words) \
uint vkp_word(const type value, const uint i) { return vkp_word(scalar(value[i / words]), i % words); } \
void vkp_set_word(inout type value, const uint i, const uint word) { vkp_set_word(value[i / words], i % words, word); }

#define VKP_WORDS_OF(type, vector, words, get, set) \
uint vkp_word(const type value, const uint i) { return get; } \
void vkp_set_word(inout type value, const uint i, const uint word) { value = set; } \
VKP_WORDS_OF_VECTOR(vector##2, type, words) \
VKP_WORDS_OF_VECTOR(vector##3, type, words) \
VKP_WORDS_OF_VECTOR(vector##4, type, words)

VKP_WORDS_OF(uint, uvec, 1u, value, word)
VKP_WORDS_OF(int, ivec, 1u, uint(value), int(word))
VKP_WORDS_OF(float, vec, 1u, floatBitsToUint(value), uintBitsToFloat(word))

#ifdef VKP_EXPLICIT_TYPES
uint vkp_half(uint64_t bits, uint i) { return i == 0 ? uint(bits) : unpackUint2x32(bits).y; }

// Words are set from the lowest up.
uint64_t vkp_with_word(uint64_t bits, uint i, uint word) {
    return i == 0 ? uint64_t(word) : packUint2x32(uvec2(uint(bits), word));
}

VKP_WORDS_OF(uint8_t, u8vec, 1u, uint(value), uint8_t(word))
VKP_WORDS_OF(int8_t, i8vec, 1u, uint(value) & 0xFFu, int8_t(word))
VKP_WORDS_OF(uint16_t, u16vec, 1u, uint(value), uint16_t(word))
VKP_WORDS_OF(int16_t, i16vec, 1u, uint(value) & 0xFFFFu, int16_t(word))
VKP_WORDS_OF(float16_t, f16vec, 1u, uint(float16BitsToUint16(value)), uint16BitsToFloat16(uint16_t(word)))
VKP_WORDS_OF(uint64_t, u64vec, 2u, vkp_half(value, i), vkp_with_word(value, i, word))
VKP_WORDS_OF(int64_t, i64vec, 2u, vkp_half(uint64_t(value), i), int64_t(vkp_with_word(uint64_t(value), i, word)))
VKP_WORDS_OF(double, dvec, 2u, vkp_half(doubleBitsToUint64(value), i), uint64BitsToDouble(vkp_with_word(doubleBitsToUint64(value), i, word)))
#endif

#endif
