// GLSL has no bf16, so one is held as its bits. In a template, a type's attribute `decode` turns a
// value into the type `computed`, and `convert` turns any number into the type.

float vkp_from_bf16(const uint16_t bits) { return uintBitsToFloat(uint(bits) << 16); }

// Rounds an f32 to nearest, and a tie to even. A NaN stays one.
uint16_t vkp_round_to_bf16(const uint bits) {
    return uint16_t(mix((bits + 0x7FFFu + (bits >> 16 & 1u)) >> 16, bits >> 16 | 0x40u, (bits & 0x7FFFFFFFu) > 0x7F800000u));
}

// A number that an f32 cannot hold goes to the odd one of its two neighbours first, so that only the
// second step rounds.
#define VKP_TO_BF16(type) uint16_t vkp_to_bf16(const type number) { \
    float near = float(number); \
    type back = type(near); \
    uint bits = floatBitsToUint(near); \
    bool overshot = mix(back > number, back < number, int(bits) < 0); \
    return vkp_round_to_bf16(bits - uint(overshot) | uint(back != number)); \
}
VKP_TO_BF16(double)
VKP_TO_BF16(int)
VKP_TO_BF16(uint)
VKP_TO_BF16(int64_t)
VKP_TO_BF16(uint64_t)

#define VKP_EXACTLY_TO_BF16(type) uint16_t vkp_to_bf16(const type number) { return vkp_round_to_bf16(floatBitsToUint(float(number))); }
VKP_EXACTLY_TO_BF16(float)
VKP_EXACTLY_TO_BF16(float16_t)
VKP_EXACTLY_TO_BF16(bool)
VKP_EXACTLY_TO_BF16(int8_t)
VKP_EXACTLY_TO_BF16(uint8_t)
VKP_EXACTLY_TO_BF16(int16_t)
VKP_EXACTLY_TO_BF16(uint16_t)
