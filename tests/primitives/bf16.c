/* bf16: computed with as f32, rounded once when stored, and moved bit for bit. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    COUNT = 20001
};

static vkp_view halves(uint64_t count) {
    skip_without(VKP_BF16);
    return array_anywhere(VKP_BF16, count);
}

static vkp_view as_bits(vkp_view view) {
    view.type = VKP_U16;
    return view;
}

TEST(known_roundings) {
    vkp_view output = halves(8);
    vkp_view input = ARRAY(VKP_F32, 1 + 0x1p-8, 1 + 0x3p-8, 1 + 0x1p-8 + 0x1p-23, 0x1.FFp127,
                           0x1.FEFFFEp127, 0x1p-134, -0x3p-134, 0);
    /* A NaN whose upper half alone would be an infinity. */
    view_set(vkp_view_field(input, VKP_U32, 0), 7, unsigned_number(0x7F800001));
    check(MAP(.input = input, .output = with_any_nan(output)));
    assert_array(as_bits(output), 0x3F80, 0x3F82, 0x3F81, 0x7F80, 0x7F7F, 0, 0x8002);
    assert_true(number_is_nan(view_get(output, 7)));
}

/* On and beside ties, at every magnitude. */
static vkp_view hard_integers(vkp_type type) {
    vkp_view view = array_new(type, COUNT);
    for (uint64_t i = 0; i < COUNT / 2; i++) {
        uint64_t tie = (257 + 2 * random_below(128)) << random_below(8 * vkp_type_size(type) - 8);
        tie += (uint64_t)random_between(-1, 1);
        view_set(view, i, unsigned_number(i % 2 ? tie : 0 - tie));
    }
    return view;
}

TEST(floats_and_integers_round_once) {
    static const vkp_type types[] = {VKP_F16, VKP_F32, VKP_F64, VKP_I32, VKP_U32, VKP_I64, VKP_U64};
    for (size_t k = 0; k < LENGTH(types); k++) {
        vkp_type type = or_32_bits(types[k]);
        vkp_view input = vkp_type_is_float(type) ? array_of_hard_floats(type) : hard_integers(type);
        program_add(MAP(.input = input, .output = halves(input.count)));
    }
    program_check_merged();
}

TEST(every_value_widens_exactly_and_saturates) {
    static const vkp_type types[] = {VKP_F16, VKP_F32, VKP_F64, VKP_I32};
    vkp_view all = halves(1 << 16);
    fill_sequence(as_bits(all), 0, 1);
    for (size_t k = 0; k < LENGTH(types); k++)
        program_add(
            MAP(.input = all, .output = with_any_nan(array_new(or_32_bits(types[k]), all.count))));
    program_check_merged();
}

TWIN(scaled_sum, "(x + y) * k",
     real_number((float)(real_at(s->x, 0) + real_at(s->operands, 0)) *
                 (float)real_at(s->values, 0)))

TEST(expressions_see_floats) {
    vkp_view scale = fill_constant(halves(1), 1.7);
    for (int on_device = 0; on_device < 2; on_device++)
        program_add(
            MAP(.input = fill_fractions(halves(COUNT)), .output = halves(COUNT),
                .fusion = {.map = scaled_sum(),
                           .operands = {{"y", fill_fractions(halves(COUNT))}},
                           .values = {{"k", on_device ? vkp_value_from(scale)
                                                      : vkp_value_of(VKP_BF16,
                                                                     host_view_of(scale).data)}}}));
    program_check_merged();
}

/* These sums are exact in f32, and would stall at 256 in bf16. */
TEST(folds_accumulate_in_f32) {
    vkp_view input = fill_between(halves(COUNT), 0, 9);
    program_add(REDUCE(.input = input, .output = halves(1)));
    program_add(
        REDUCE(.input = input, .segments = {.width = 7, .columns = true}, .output = halves(7)));
    program_add(REDUCE(.input = array_of_keys(VKP_BF16, COUNT), .op = VKP_OP_ARGMAX,
                       .segments = {.width = 3}, .output = with_any_nan(halves(COUNT / 3)),
                       .positions = array_new(VKP_U32, COUNT / 3)));
    program_add(
        SCAN(.input = input, .output = halves(COUNT), .total = halves(1), .init = vkp_f32(0.5F)));
    program_add(ACCUMULATE(.input = fill_fractions(halves(COUNT)), .init = vkp_f32(1),
                           .output = halves(1)));
    program_check_merged();
}

TWIN(positive, "x > 0", whole_number(real_at(s->x, 0) > 0))

TEST(moves_keep_every_bit) {
    vkp_view input = halves(COUNT);
    vkp_view indices = array_of_indices(VKP_U32, COUNT, COUNT);
    program_add(MAP(.input = input, .output = halves(COUNT)));
    program_add(GATHER(.input = input, .indices = indices, .output = halves(COUNT)));
    program_add(SCATTER(.input = input, .indices = indices, .output = halves(COUNT)));
    program_add(SELECT(.input = input, .flags = array_of_flags(VKP_U32, COUNT, 2),
                       .output = halves(COUNT)));
    program_add(SELECT(.input = fill_fractions(halves(COUNT)), .where = positive(),
                       .output = halves(COUNT)));
    program_add(EXPAND(.input = input, .counts = array_of_indices(VKP_U32, COUNT, 3),
                       .output = halves(2 * (uint64_t)COUNT)));
    program_check_merged();
}

TEST(keys_are_ordered_as_floats) {
    skip_without(VKP_BF16);
    vkp_view keys = array_of_keys(VKP_BF16, COUNT);
    vkp_view sorted = halves(COUNT);
    program_add(SORT(.keys = keys, .output = sorted));
    program_add(TOP_K(.keys = keys, .k = 5000, .output = halves(5000)));
    program_add(SEARCH(.keys = sorted, .input = keys, .lower = array_new(VKP_U32, COUNT)));
    program_add(RUNS(.keys = sorted, .output = halves(COUNT)));
    program_check_merged();
}

TEST(mapped_keys_are_rounded_before_they_are_compared) {
    skip_without(VKP_BF16);
    program_add(TOP_K(.keys = fill_between(array_new(VKP_F32, COUNT), -4000, 4000), .k = 900,
                      .key_type = VKP_BF16, .positions = array_new(VKP_U32, 900),
                      .fusion = {.map = x_squared()}));
    program_check_merged();
}

TEST(a_fused_intermediate_is_rounded_as_if_it_were_stored) {
    vkp_view rounded = halves(70001);
    vkp_view widened = array_new(VKP_F32, rounded.count);
    program_add(MAP(.input = fill_between(array_new(VKP_F32, rounded.count), -999, 999),
                    .output = rounded));
    program_add(MAP(.input = rounded, .output = widened, .fusion = {.map = x_squared()}));
    program_add(REDUCE(.input = rounded, .output = array_new(VKP_F32, 1)));
    assert_int_equal(program_check_merged().dispatches, 1);
}

RUN_TESTS(CASE(known_roundings), CASE(floats_and_integers_round_once),
          SLOW_CASE(every_value_widens_exactly_and_saturates), CASE(expressions_see_floats),
          CASE(folds_accumulate_in_f32), SLOW_CASE(moves_keep_every_bit),
          SLOW_CASE(keys_are_ordered_as_floats),
          SLOW_CASE(mapped_keys_are_rounded_before_they_are_compared),
          CASE(a_fused_intermediate_is_rounded_as_if_it_were_stored))
