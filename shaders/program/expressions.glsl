// A constructor would silently drop the extra components of a user's expression. These let only a
// scalar or the right vector through.
#define VKP_EXPECT(name, type) type name(type value) { return value; }

#define VKP_EXPECT_EACH(scalar, vector) \
    VKP_EXPECT(vkp_expected_a_scalar, scalar) \
    VKP_EXPECT(vkp_expected_2_components, scalar) VKP_EXPECT(vkp_expected_2_components, vector##2) \
    VKP_EXPECT(vkp_expected_3_components, scalar) VKP_EXPECT(vkp_expected_3_components, vector##3) \
    VKP_EXPECT(vkp_expected_4_components, scalar) VKP_EXPECT(vkp_expected_4_components, vector##4)

VKP_EXPECT_EACH(bool, bvec)
VKP_EXPECT_EACH(int8_t, i8vec)
VKP_EXPECT_EACH(uint8_t, u8vec)
VKP_EXPECT_EACH(int16_t, i16vec)
VKP_EXPECT_EACH(uint16_t, u16vec)
VKP_EXPECT_EACH(int, ivec)
VKP_EXPECT_EACH(uint, uvec)
VKP_EXPECT_EACH(int64_t, i64vec)
VKP_EXPECT_EACH(uint64_t, u64vec)
VKP_EXPECT_EACH(float16_t, f16vec)
VKP_EXPECT_EACH(float, vec)
VKP_EXPECT_EACH(double, dvec)

// Likewise for a fraction that an integer accumulator would drop.
#define VKP_EXPECT_INTEGER(scalar, vector) \
    VKP_EXPECT(vkp_expected_an_integer, scalar) VKP_EXPECT(vkp_expected_an_integer, vector##2) \
    VKP_EXPECT(vkp_expected_an_integer, vector##3) VKP_EXPECT(vkp_expected_an_integer, vector##4)

VKP_EXPECT_INTEGER(bool, bvec)
VKP_EXPECT_INTEGER(int, ivec)
VKP_EXPECT_INTEGER(uint, uvec)
VKP_EXPECT_INTEGER(int64_t, i64vec)
VKP_EXPECT_INTEGER(uint64_t, u64vec)
VKP_EXPECT_INTEGER(int8_t, i8vec)
VKP_EXPECT_INTEGER(uint8_t, u8vec)
VKP_EXPECT_INTEGER(int16_t, i16vec)
VKP_EXPECT_INTEGER(uint16_t, u16vec)
