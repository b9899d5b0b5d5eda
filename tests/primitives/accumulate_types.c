/* Accumulate for each type and operator, at each boundary size. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

static void check_boundary_sizes(vkp_type type, vkp_op op) {
    /* The order is fixed, so float sums need not be exact. */
    bool rounds = op == VKP_OP_SUM && vkp_type_is_float(type) && vkp_type_scalar(type) != VKP_F16;
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        vkp_view input = rounds ? fill_fractions(array_anywhere(type, n)) : array_for(op, type, n);
        vkp_value init = vkp_value_of(type, host_view_of(array_for(op, type, 1)).data);
        program_add(
            ACCUMULATE(.input = input, .init = init, .op = op, .output = array_anywhere(type, 1)));
    }
    program_check();
}

TEST(integers) {
    for_each_type_and_op(INTEGERS, VKP_OP_XOR, check_boundary_sizes);
}

TEST(floats) {
    for_each_type_and_op(FLOATS, VKP_OP_XOR, check_boundary_sizes);
}

TEST(vectors) {
    for_each_type_and_op(SCALARS | AS_VECTORS, VKP_OP_XOR, check_boundary_sizes);
}

RUN_TESTS(CASE(integers), CASE(floats), CASE(vectors))
