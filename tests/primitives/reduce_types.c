/* Reduce for each type and operator, at each boundary size. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

static void check_boundary_sizes(vkp_type type, vkp_op op) {
    vkp_type position = VKP_VECTOR(vkp_type_is_signed(type) ? VKP_I32 : or_32_bits(VKP_U64),
                                   vkp_type_components(type));
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        member m =
            REDUCE(.input = array_for(op, type, n), .op = op, .output = array_anywhere(type, 1));
        if (op >= VKP_OP_ARGMIN)
            m.reduce.positions = array_anywhere(position, 1);
        program_add(m);
    }
    assert_int_equal(program_check().dispatches, 1);
}

TEST(narrow_integers) {
    for_each_type_and_op(NARROW_INTEGERS, VKP_OP_ARGMAX, check_boundary_sizes);
}

TEST(wide_integers) {
    for_each_type_and_op(WIDE_INTEGERS, VKP_OP_ARGMAX, check_boundary_sizes);
}

TEST(floats) {
    for_each_type_and_op(FLOATS, VKP_OP_ARGMAX, check_boundary_sizes);
}

TEST(vectors) {
    for_each_type_and_op(SCALARS | AS_VECTORS, VKP_OP_ARGMAX, check_boundary_sizes);
}

RUN_TESTS(CASE(narrow_integers), CASE(wide_integers), CASE(floats), CASE(vectors))
