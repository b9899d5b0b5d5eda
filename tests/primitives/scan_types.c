/* Scan for each type and operator, at each boundary size. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

static void check_boundary_sizes(vkp_type type, vkp_op op) {
    bool exclusive = (type + op) % 2;
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(SCAN(.input = array_for(op, type, n), .op = op, .exclusive = exclusive,
                     .output = array_anywhere(type, n), .total = array_anywhere(type, 1)));
    program_check();
}

TEST(narrow_integers) {
    for_each_type_and_op(NARROW_INTEGERS, VKP_OP_XOR, check_boundary_sizes);
}

TEST(wide_integers) {
    for_each_type_and_op(WIDE_INTEGERS, VKP_OP_XOR, check_boundary_sizes);
}

TEST(floats) {
    for_each_type_and_op(FLOATS, VKP_OP_XOR, check_boundary_sizes);
}

TEST(vectors) {
    for_each_type_and_op(SCALARS | AS_VECTORS, VKP_OP_XOR, check_boundary_sizes);
}

RUN_TESTS(CASE(narrow_integers), CASE(wide_integers), CASE(floats), CASE(vectors))
