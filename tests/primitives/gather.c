/* Gather: records of any size, indices of any type, and indices outside the input. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

static void add_gather(vkp_type type, vkp_type index_type, uint64_t n) {
    uint64_t records = 1 + random_size(3000);
    program_add(GATHER(.input = array_anywhere(type, records),
                       .indices = array_of_indices(index_type, n, records),
                       .output = array_anywhere(type, n + 1)));
}

/* Random bytes hold subnormals and NaNs with payloads. */
static void check_type(vkp_type type) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE / 8)
    add_gather(type, VKP_U32, n);
    assert_int_equal(program_check_merged().dispatches, 1);
}

TEST(every_type_keeps_every_bit) {
    for_each_type(SCALARS, check_type);
    for_each_type(SCALARS | AS_VECTORS, check_type);
}

TEST(boundary_sizes) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    add_gather(VKP_F32, VKP_U32, n);
    program_check();
}

TEST(records_of_any_size) {
    static const uint32_t sizes[] = {1,  2,  3,  4,  5,  7,   8,   12,   16,
                                     20, 24, 33, 48, 64, 100, 256, 1000, 4099};
    for (size_t k = 0; k < LENGTH(sizes); k++) {
        test_note("with records of %u bytes", sizes[k]);
        vkp_type type = VKP_BYTES(sizes[k]);
        if (!device_has(type))
            continue;
        for (uint64_t n = 0; n * sizes[k] < 500000; n = 6 * n + 1) {
            add_gather(type, VKP_U32, n);
            program_add(GATHER(.input = array_new(type, 50),
                               .indices = array_of_indices(VKP_U32, n, 50),
                               .output = array_new(type, n)));
        }
        program_check();
        arrays_release();
    }
}

TEST(records_longer_than_a_capped_loop) {
    const vkp_type type = VKP_BYTES(device_has(VKP_U8) ? 1200001 : 1200004);
    check(GATHER(.input = array_new(type, 3), .indices = ARRAY(VKP_U32, 2, 0, 3, 2),
                 .output = array_new(type, 4)));
}

/* Beside random bits: one past the end, -1, the sign bit, and valid low bits under high ones. */
static vkp_view indices_with_bad_ones(vkp_type type, uint64_t n, uint64_t records) {
    vkp_view indices = array_of_indices(type, n, records);
    uint64_t top = top_bit(type);
    const uint64_t bad[] = {records, UINT64_MAX, top, top + 1, top / 2 + 40, random_bits() | top};
    for (size_t k = 0; k < 5 * LENGTH(bad); k++)
        view_set(indices, n / 2 + random_below(n - n / 2), unsigned_number(bad[k % LENGTH(bad)]));
    return indices;
}

static void check_index_type(vkp_type type) {
    add_gather(VKP_U32, type, 40001);
    program_check();
    member m =
        GATHER(.input = array_new(VKP_U32, 100), .indices = indices_with_bad_ones(type, 40001, 100),
               .output = array_anywhere(VKP_U32, 40001));
    assert_int_equal(member_reference(m).result, VKP_ERROR_INDEX);
    m.gather.output = array_anywhere(VKP_U32, 40001);
    check(m);
    m.gather.fill = vkp_u32(0xDEADBEEF);
    check(m);
}

TEST(indices_of_any_integer_type) {
    for_each_type(INTEGERS, check_index_type);
}

TEST(negative_index_is_outside_also_when_its_bits_fit) {
    skip_without(VKP_I8);
    vkp_view output = array_new(VKP_U32, 2);
    check(GATHER(.input = fill_sequence(array_new(VKP_U32, 300), 0, 1),
                 .indices = ARRAY(VKP_I8, -1, 127), .output = output, .fill = vkp_u32(777)));
    assert_array(output, 777, 127);
}

TEST(fill_is_repeated_over_the_record) {
    static const vkp_type pairs[][2] = {{VKP_U8, VKP_U8},
                                        {VKP_F64, VKP_F64},
                                        {VKP_VECTOR(VKP_I16, 3), VKP_I16},
                                        {VKP_VECTOR(VKP_F32, 3), VKP_VECTOR(VKP_F32, 3)},
                                        {VKP_VECTOR(VKP_U64, 4), VKP_VECTOR(VKP_U64, 4)},
                                        {VKP_BYTES(3), VKP_U8},
                                        {VKP_BYTES(20), VKP_U32},
                                        {VKP_BYTES(48), VKP_BYTES(3)},
                                        {VKP_BYTES(48), VKP_BYTES(12)},
                                        {VKP_BYTES(256), VKP_U64}};
    for (size_t k = 0; k < 2 * LENGTH(pairs); k++) {
        vkp_type type = pairs[k / 2][0];
        if (!device_has(type) || !device_has(pairs[k / 2][1]))
            continue;
        vkp_view fill = array_new(pairs[k / 2][1], 1);
        program_add(GATHER(.input = array_new(type, 9),
                           .indices = indices_with_bad_ones(VKP_U32, 300, 9),
                           .output = array_new(type, 300),
                           .fill = k % 2 ? vkp_value_from(fill)
                                         : vkp_value_of(fill.type, host_view_of(fill).data)));
    }
    program_check_merged();
}

TEST(every_index_is_outside_an_empty_input) {
    member m = GATHER(.input = array_new(VKP_U32, 0), .indices = ARRAY(VKP_U32, 0, 1),
                      .output = array_new(VKP_U32, 2));
    check(m);
    assert_array(m.gather.output, 0, 0);
}

TEST(error_names_the_member_and_the_first_bad_position) {
    vkp_view indices = fill_constant(array_new(VKP_U32, 200000), 1);
    fill_constant(vkp_view_slice(indices, 123456, 70000), 2);
    member m = GATHER(.input = array_new(VKP_U32, 2), .indices = indices,
                      .output = array_new(VKP_U32, 200000), .name = "picks");
    arrays_upload();
    assert_error(member_run(test_context(), m), VKP_ERROR_INDEX, "123456");
    assert_contains(vkp_last_error(), "picks");
}

RUN_TESTS(CASE(every_type_keeps_every_bit), CASE(boundary_sizes), CASE(records_of_any_size),
          CASE(records_longer_than_a_capped_loop), CASE(indices_of_any_integer_type),
          CASE(negative_index_is_outside_also_when_its_bits_fit),
          CASE(fill_is_repeated_over_the_record), CASE(every_index_is_outside_an_empty_input),
          CASE(error_names_the_member_and_the_first_bad_position))
