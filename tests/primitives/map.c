/* Map: copies, conversions, fills and expressions. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

static void check_copy(vkp_type type) {
    FOR_BOUNDARY_SIZES(n, vkp_type_components(type) == 1 ? LARGEST_TILE : LARGEST_TILE / 8)
    program_add(MAP(.input = array_anywhere(type, n), .output = array_anywhere(type, n + 1)));
    program_check();
}

TEST(copies_scalars) {
    for_each_type(SCALARS, check_copy);
}

TEST(copies_vectors) {
    for_each_type(SCALARS | AS_VECTORS, check_copy);
}

static void check_conversions_from(vkp_type from) {
    for (vkp_type to = VKP_I8; to <= VKP_F64; to++) {
        /* Without narrow types there are so few pairs that all of them run. */
        bool is_sampled = !test_is_exhaustive() && device_has(VKP_U8);
        if (!device_has(to) || (is_sampled && (from + 2 * to) % 5 != 0))
            continue;
        vkp_view input = array_anywhere(from, 3001);
        /* Floats have no defined result outside the target's range, nor one rounding into f16. */
        if (vkp_type_is_float(from) || vkp_type_is_float(to)) {
            bool negative = (vkp_type_is_float(from) || vkp_type_is_signed(from)) &&
                            (vkp_type_is_float(to) || vkp_type_is_signed(to));
            for (uint64_t i = 0; i < input.count; i++)
                view_set(input, i,
                         real_number((double)random_between(negative ? -500 : 0, 500) / 4));
        }
        program_add(MAP(.input = input, .output = array_anywhere(to, input.count)));
    }
    program_check_merged();
}

TEST(converts_as_c_does) {
    for_each_type(SCALARS, check_conversions_from);
}

TEST(every_normal_half_widens_and_narrows_exactly) {
    skip_without(VKP_F16);
    enum {
        SMALLEST_NORMAL = 0x400,
        NORMALS = 0x7C00 - SMALLEST_NORMAL
    };
    vkp_view halves = fill_sequence(array_new(VKP_U16, NORMALS + 1), SMALLEST_NORMAL, 1);
    halves.type = VKP_F16;
    vkp_view wide = array_new(VKP_F32, halves.count);
    vkp_view back = array_new(VKP_F16, halves.count);
    program_add(MAP(.input = halves, .output = wide));
    program_add(MAP(.input = wide, .output = back));
    program_check_merged();
    assert_same_bits(halves, back);
    assert_array(vkp_view_slice(wide, NORMALS - 1, 1), 65504);
}

TWIN(scaled_position, "i * 3000000000 + start",
     whole_number(s->i * 3000000000 + number_whole(s->values[0].at[0])))

TWIN(shifted_position, "i * 3 + start", whole_number(s->i * 3 + number_whole(s->values[0].at[0])))

TEST(fills_from_the_position) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(
        MAP(.output = array_anywhere(VKP_I32, n),
            .fusion = {.map = shifted_position(), .values = {{"start", vkp_i32(-(int32_t)n)}}}));
    program_check();
}

TEST(the_position_has_64_bits) {
    skip_without(VKP_I64);
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(
        MAP(.output = array_anywhere(VKP_I64, n),
            .fusion = {.map = scaled_position(), .values = {{"start", vkp_i64(-(int64_t)n)}}}));
    program_check();
}

TWIN(scaled_sum, "gain * x + y",
     real_number(real_at(&s->values[0], 0) * real_at(s->x, 0) + real_at(&s->operands[0], 0)))

TEST(writes_onto_the_input_or_an_operand) {
    for (uint64_t n = 1; n < 3 * LARGEST_TILE; n = 5 * n + 2) {
        vkp_view x = array_for(VKP_OP_SUM, VKP_F32, n);
        vkp_view y = array_for(VKP_OP_SUM, VKP_F32, n);
        vkp_fusion fusion = {
            .map = scaled_sum(), .operands = {{"y", y}}, .values = {{"gain", vkp_f32(2.5F)}}};
        program_add(MAP(.input = x, .output = y, .fusion = fusion));
        program_add(MAP(.input = x, .output = x, .fusion = fusion));
    }
    program_check();
}

TWIN(swizzled, "x.zx", s->x->at[2], s->x->at[0])

TEST(changes_the_number_of_components) {
    check(MAP(.input = array_anywhere(VKP_VECTOR(or_32_bits(VKP_U8), 3), 5001),
              .output = array_anywhere(VKP_VECTOR(VKP_F32, 2), 5001),
              .fusion = {.map = swizzled()}));
}

TEST(reads_through_indices) {
    vkp_view indices = array_of_indices(or_32_bits(VKP_I16), 9001, 100);
    member m = MAP(.input = array_new(VKP_U32, 100), .output = array_anywhere(VKP_U32, 9001),
                   .fusion = {.indices = indices, .map = x_plus_one()});
    check(m);
    view_set(indices, 4000, whole_number(-3));
    view_set(indices, 9000, whole_number(100));
    check(m);
}

static element transformed(const scope *s) {
    element result = element_zero(VKP_VECTOR(VKP_F32, 4));
    for (uint32_t k = 0; k < 16; k++)
        result.at[k % 4].real += s->matrix[k] * real_at(s->x, k / 4);
    return result;
}

TEST(a_matrix_as_a_fused_value) {
    const vkp_type point = VKP_VECTOR(VKP_F32, 4);
    vkp_view columns = fill_between(array_new(VKP_F32, 16), -99, 99);
    const vkp_value matrices[] = {vkp_value_of(VKP_MAT4, host_view_of(columns).data),
                                  vkp_value_from(vkp_view_at(columns.base, VKP_MAT4, 1))};
    for (size_t k = 0; k < LENGTH(matrices); k++)
        program_add(
            MAP(.input = fill_between(array_anywhere(point, 9001), 1, 99),
                .output = array_anywhere(point, 9001),
                .fusion = {.map = twin("m * x", transformed), .values = {{"m", matrices[k]}}}));
    program_check_merged();
}

RUN_TESTS(CASE(a_matrix_as_a_fused_value), CASE(copies_scalars), CASE(copies_vectors),
          CASE(converts_as_c_does), CASE(every_normal_half_widens_and_narrows_exactly),
          CASE(fills_from_the_position), CASE(the_position_has_64_bits),
          CASE(writes_onto_the_input_or_an_operand), CASE(changes_the_number_of_components),
          CASE(reads_through_indices))
