/* Expressions fused into loads and stores: each job is one pass with no temporary. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <math.h>

static void check_one_pass(void) {
    assert_int_equal(program_check().dispatches, 1);
}

TWIN(x_times_y, "x * y", real_number(real_at(s->x, 0) * real_at(&s->operands[0], 0)))

TEST(dot_product) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(
        REDUCE(.input = fill_between(array_anywhere(VKP_F32, n), -9, 9),
               .output = array_new(VKP_F32, 1),
               .fusion = {.map = x_times_y(),
                          .operands = {{"y", fill_between(array_anywhere(VKP_F32, n), -9, 9)}}}));
    check_one_pass();
}

TEST(bytes_are_widened_before_the_map) {
    skip_without(VKP_I8);
    check(
        REDUCE(.input = array_anywhere(VKP_I8, 9001), .output = array_new(or_32_bits(VKP_I64), 1),
               .fusion = {.map = x_times_y(), .operands = {{"y", array_anywhere(VKP_U8, 9001)}}}));
}

TWIN(below_threshold, "x < threshold", whole_number(real_at(s->x, 0) < real_at(&s->values[0], 0)))

/* Zeros from padding lanes would be counted. */
TEST(count_if) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(REDUCE(.input = fill_fractions(array_anywhere(VKP_F32, n)),
                       .output = array_new(VKP_U32, 1),
                       .fusion = {.map = below_threshold(),
                                  .values = {{"threshold", vkp_f32((float)random_fraction())}}}));
    check_one_pass();
}

TWIN(square_root, "sqrt(a)", real_number(sqrt(real_at(s->a, 0))))

TEST(norm) {
    vkp_view norm = array_new(VKP_F32, 1);
    run_and_download(REDUCE(.input = fill_constant(array_anywhere(or_32_bits(VKP_F16), 90000), -4),
                            .output = norm, .fusion = {.map = x_squared()},
                            .accumulator = {.finish = square_root()}),
                     norm);
    assert_true(fabs(view_get(norm, 0).real - 1200) < 1e-3);
}

static element grow_box(const scope *s) {
    element box = *s->a;
    for (uint32_t c = 0; c < box.length; c++)
        box.at[c] = number_combine(c < 3 ? VKP_OP_MIN : VKP_OP_MAX, s->a->at[c], s->b->at[c]);
    return box;
}

TWIN(box_of_point, "Acc(x, x)", s->x->at[0], s->x->at[1], s->x->at[2], s->x->at[0], s->x->at[1],
     s->x->at[2])
TWIN(empty_box, "Acc(vec3(1024), vec3(-1024))", whole_number(1024), whole_number(1024),
     whole_number(1024), whole_number(-1024), whole_number(-1024), whole_number(-1024))

TEST(bounding_box_of_a_field) {
    const vkp_type point = VKP_VECTOR(VKP_F32, 3);
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE) {
        vkp_view vertices = array_new(VKP_BYTES(20), n);
        program_add(REDUCE(.input = fill_fractions(vkp_view_field(vertices, point, 4)),
                           .output = array_new(VKP_BYTES(24), 1), .fusion = {.map = box_of_point()},
                           .accumulator = {.fields = {{"low", point}, {"high", point}}},
                           .custom = {twin("Acc(min(a.low, b.low), max(a.high, b.high))", grow_box),
                                      empty_box(), .commutes = true}));
    }
    check_one_pass();
}

TEST(mean_with_variance) {
    /* The pairwise update of Chan, Golub and LeVeque. */
    static const char helpers[] =
        "Acc pool(Acc a, Acc b) {\n"
        "    float n = a.n + b.n, step = b.mean - a.mean;\n"
        "    float share = n > 0.0 ? b.n / n : 0.0;\n"
        "    return Acc(n, a.mean + step * share,\n"
        "               a.squares + b.squares + step * step * a.n * share);\n"
        "}\n";
    const double n = 300001;
    vkp_view moments = array_new(VKP_VECTOR(VKP_F32, 2), 1);
    run_and_download(
        REDUCE(.input = fill_sequence(array_anywhere(VKP_F32, (uint64_t)n), 1, 1),
               .output = moments, .fusion = {.map = "Acc(1, x, 0)", .helpers = helpers},
               .custom = {"pool(a, b)", "Acc(0, 0, 0)", .commutes = true},
               .accumulator = {.fields = {{"n", VKP_F32}, {"mean", VKP_F32}, {"squares", VKP_F32}},
                               .finish = "vec2(a.mean, a.squares / a.n)"}),
        moments);
    host_view got = host_view_of(moments);
    assert_true(fabs(host_get(&got, 0, 0).real / ((n + 1) / 2) - 1) < 1e-4);
    assert_true(fabs(host_get(&got, 0, 1).real / ((n * n - 1) / 12) - 1) < 1e-4);
}

TWIN(tally_of, "Acc(1, x, x)", whole_number(1), s->x->at[0], s->x->at[0])
TWIN(no_tally, "Acc(0, 0, 0)", whole_number(0), whole_number(0), whole_number(0))
TWIN(add_tallies, "Acc(a.n + b.n, a.sum + b.sum, a.any | b.any)",
     unsigned_number(bits_at(s->a, 0) + bits_at(s->b, 0)),
     unsigned_number(bits_at(s->a, 1) + bits_at(s->b, 1)),
     unsigned_number(bits_at(s->a, 2) | bits_at(s->b, 2)))

TEST(struct_of_mixed_fields_is_stored_as_in_c) {
    skip_without(VKP_U64);
    typedef struct tally {
        uint32_t n;
        uint64_t sum;
        uint32_t any;
    } tally;
    vkp_view output = array_new(VKP_BYTES(sizeof(tally)), 1);
    run_and_download(
        REDUCE(.input = fill_constant(array_new(VKP_U32, 70001), 0x80000001), .output = output,
               .fusion = {.map = tally_of()},
               .custom = {add_tallies(), no_tally(), .commutes = true},
               .accumulator = {.fields = {{"n", VKP_U32}, {"sum", VKP_U64}, {"any", VKP_U32}}}),
        output);
    tally got;
    memcpy(&got, host_view_of(output).data, sizeof got);
    assert_int_equal(got.n, 70001);
    assert_int_equal(got.sum, UINT64_C(70001) * 0x80000001);
    assert_int_equal(got.any, 0x80000001);
}

TWIN(tally_digest, "a.sum * 3 + a.n + a.any",
     unsigned_number(bits_at(s->a, 1) * 3 + bits_at(s->a, 0) + bits_at(s->a, 2)))

TEST(scan_of_a_struct) {
    for (uint64_t n = 1; n < 3 * LARGEST_TILE; n = 7 * n + 2)
        program_add(
            SCAN(.input = array_anywhere(VKP_U32, n),
                 .output = array_anywhere(or_32_bits(VKP_U64), n), .fusion = {.map = tally_of()},
                 .custom = {.combine = add_tallies(), .identity = no_tally()},
                 .accumulator = {
                     .fields = {{"n", VKP_U32}, {"sum", or_32_bits(VKP_U64)}, {"any", VKP_U32}},
                     .finish = tally_digest()}));
    program_check();
}

TEST(gather_then_sum) {
    vkp_view table = array_anywhere(VKP_U32, 5000);
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE)
    program_add(REDUCE(.input = table, .output = array_new(or_32_bits(VKP_U64), 1),
                       .fusion = {.indices = array_of_indices(VKP_I32, n, table.count),
                                  .map = x_plus_one()}));
    check_one_pass();
}

TEST(bad_index_yields_zero_without_the_map) {
    vkp_view sum = array_new(or_32_bits(VKP_U64), 1);
    check(REDUCE(.input = ARRAY(VKP_U32, 10, 20, 30), .output = sum,
                 .fusion = {.indices = ARRAY(VKP_I32, 2, 0, -1, 3, 1), .map = x_plus_one()}));
    assert_array(sum, 63);
}

TWIN(weighted_position, "i * (p + q) - int64_t(r) * scale",
     whole_number(s->i *(int64_t)(bits_at(&s->operands[0], 0) + bits_at(&s->operands[1], 0)) -
                  (int64_t)real_at(&s->operands[2], 0) * number_whole(s->values[0].at[0])))

TWIN(weighted_short_position, "i * (p + int(q)) - int(r) * scale",
     unsigned_number((uint64_t)s->i *(bits_at(&s->operands[0], 0) + bits_at(&s->operands[1], 0)) -
                     (uint64_t)((int64_t)real_at(&s->operands[2], 0) *
                                number_whole(s->values[0].at[0]))))

TEST(operands_and_position_without_an_input) {
    const bool is_wide = device_has(VKP_I64);
    for (uint64_t n = 1; n < 3 * LARGEST_TILE; n = 5 * n + 2)
        program_add(
            REDUCE(.output = array_new(or_32_bits(VKP_I64), 1),
                   .fusion = {
                       .map = is_wide ? weighted_position() : weighted_short_position(),
                       .values = {{"scale", is_wide ? vkp_i64(-7) : vkp_i32(-7)}},
                       .operands = {
                           {"p", array_anywhere(or_32_bits(VKP_I16), n)},
                           {"q", array_anywhere(or_32_bits(VKP_U8), n)},
                           {"r", fill_between(array_anywhere(or_32_bits(VKP_F64), n), -99, 99)}}}));
    check_one_pass();
}

TWIN(plus_position, "a + Acc(i)", unsigned_number(bits_at(s->a, 0) + (uint64_t)s->i))

TEST(finish_sees_the_output_position) {
    vkp_view input = array_anywhere(VKP_U32, 40000);
    program_add(REDUCE(.input = input, .segments = {.width = 100},
                       .output = array_new(VKP_U32, 400),
                       .accumulator = {.finish = plus_position()}));
    program_add(SCAN(.input = input, .output = array_new(VKP_U32, 40000),
                     .accumulator = {.finish = plus_position()}));
    program_check_merged();
}

TWIN(one, "1", whole_number(1))
TWIN(always, "true", whole_number(1))

/* Each member counts the elements that its expression ran on. */
TEST(no_expression_counts_padding) {
    FOR_BOUNDARY_SIZES(n, LARGEST_TILE / 4) {
        vkp_view input = array_anywhere(or_32_bits(VKP_U16), n);
        vkp_fusion ones = {.map = one()};
        program_add(REDUCE(.input = input, .fusion = ones, .output = array_new(VKP_U32, 1)));
        program_add(ACCUMULATE(.input = input, .fusion = ones, .init = vkp_f32(0),
                               .output = array_new(VKP_F32, 1)));
        program_add(SCAN(.input = input, .fusion = ones, .output = array_new(VKP_U32, n),
                         .total = array_new(VKP_U32, 1)));
        program_add(SELECT(.input = input, .where = always(), .positions = array_new(VKP_U32, n),
                           .selected = array_new(VKP_U32, 1)));
    }
    program_check_merged();
}

TWIN(helped, "twice(x) + BIAS", unsigned_number(2 * bits_at(s->x, 0) + 5))
TWIN(helped_otherwise, "BIAS + twice(x)", unsigned_number(4 * bits_at(s->x, 0) + 9))

TEST(helpers_of_different_members_do_not_collide) {
    vkp_view input = array_new(VKP_U32, 3000);
    program_add(
        REDUCE(.input = input, .output = array_new(VKP_U32, 1),
               .fusion = {.map = helped(),
                          .helpers = "#define BIAS 5u\nuint twice(uint v) { return 2u * v; }"}));
    program_add(
        REDUCE(.input = input, .output = array_new(VKP_U32, 1),
               .fusion = {.map = helped_otherwise(),
                          .helpers =
                              "const uint BIAS = 9u;\nuint twice(uint v) { return 4u * v; }"}));
    assert_int_equal(program_check_merged().dispatches, 1);
}

RUN_TESTS(CASE(dot_product), CASE(bytes_are_widened_before_the_map), CASE(count_if), CASE(norm),
          CASE(bounding_box_of_a_field), CASE(mean_with_variance),
          CASE(struct_of_mixed_fields_is_stored_as_in_c), CASE(scan_of_a_struct),
          CASE(gather_then_sum), CASE(bad_index_yields_zero_without_the_map),
          CASE(operands_and_position_without_an_input), CASE(finish_sees_the_output_position),
          CASE(no_expression_counts_padding), CASE(helpers_of_different_members_do_not_collide))
