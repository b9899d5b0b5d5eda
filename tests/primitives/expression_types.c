/* Users' operators, steps and maps in each type. */
#include "support/program.h"
#include "support/reference/expression.h"
#include "support/samples.h"

static element add(const element *a, const element *b) {
    element sum = *a;
    element_convert(&sum, b);
    for (uint32_t c = 0; c < sum.length; c++)
        sum.at[c] = number_combine(VKP_OP_SUM, sum.at[c], b->at[c]);
    return sum;
}

static element a_plus_b(const scope *s) {
    return add(s->a, s->b);
}

static element x_plus_y(const scope *s) {
    return add(s->x, &s->operands[0]);
}

TWIN(zero, "Acc(0)", whole_number(0))

static void check_type(vkp_type type) {
    const char *combine = twin("a + b", a_plus_b);
    for (uint64_t n = 0; n < LARGEST_TILE; n = 17 * n + 3) {
        vkp_view input = array_for(VKP_OP_SUM, type, n);
        vkp_fusion with_operand = {.map = twin("x + y", x_plus_y),
                                   .operands = {{"y", array_for(VKP_OP_SUM, type, n)}}};
        program_add(REDUCE(.input = input, .custom = {.combine = combine, .identity = zero()},
                           .output = array_anywhere(type, 1)));
        program_add(ACCUMULATE(.input = input, .step = combine,
                               .init = vkp_value_from(array_for(VKP_OP_SUM, type, 1)),
                               .output = array_anywhere(type, 1)));
        program_add(MAP(.input = input, .fusion = with_operand, .output = array_anywhere(type, n)));
    }
    program_check_merged();
}

TEST(scalars) {
    for_each_type(SCALARS | SAMPLED, check_type);
}

TEST(vectors) {
    for_each_type(SCALARS | AS_VECTORS, check_type);
}

RUN_TESTS(CASE(scalars), CASE(vectors))
