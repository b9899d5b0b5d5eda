/* Scan within segments. running_sums.c has the promise for floats. */
#include "segmentings.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"

static vkp_view itself_or_other(vkp_view input) {
    return random_one_in(2) ? input : array_anywhere(input.type, input.count + 1);
}

static member running_sums(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    vkp_view input = array_anywhere(VKP_U32, count);
    return SCAN(.input = input, .segments = segments, .output = itself_or_other(input));
}

static member running_compositions(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    vkp_view input = array_of_affine_maps(count);
    return SCAN(.input = input, .custom = affine_composition(), .segments = segments,
                .output = itself_or_other(input), .exclusive = true,
                .init = vkp_value_from(array_of_affine_maps(1)));
}

TEST(sums_by_every_segmenting) {
    check_every_segmenting(running_sums);
}

TEST(an_exclusive_scan_that_does_not_commute) {
    check_some_segmentings(running_compositions);
}

TEST(each_segment_starts_from_init_and_keeps_its_order) {
    check_every_segmenting(running_compositions);
}

TEST(segments_that_span_hundreds_of_tiles) {
    enum {
        COUNT = 3000001
    };
    add_by_width(running_sums, COUNT, 1400001);
    add_by_offsets(running_sums, COUNT, ARRAY(VKP_U32, 0, 7, 7, 2500000, COUNT));
    program_check_merged();
}

TEST(where_tiles_stand_in_for_each_other) {
    test_use_tuning(VKP_TUNING_FORCE_FALLBACK | VKP_TUNING_GPU_POLICY);
    add_skewed_offsets(running_compositions);
    check_some_segmentings(running_compositions);
}

static member running_float_sums(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    vkp_view input = array_for(VKP_OP_SUM, VKP_F32, count);
    return SCAN(.input = input, .segments = segments, .output = itself_or_other(input),
                .init = vkp_f32(3));
}

static member running_maxima(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    return SCAN(.input = array_for(VKP_OP_MAX, VKP_F32, count), .op = VKP_OP_MAX,
                .segments = segments, .output = array_anywhere(VKP_F32, count), .exclusive = true);
}

TEST(floats) {
    check_some_segmentings(running_float_sums);
    check_some_segmentings(running_maxima);
}

TWIN(plus_position, "x + uint(i)", unsigned_number(bits_at(s->x, 0) + (uint64_t)s->i))
TWIN(less_position, "a - uint(i)", unsigned_number(bits_at(s->a, 0) - (uint64_t)s->i))

static member fused(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    return SCAN(.input = array_new(VKP_U32, 300), .segments = segments,
                .output = array_anywhere(or_32_bits(VKP_U16), count),
                .accumulator = {.type = VKP_U32, .finish = less_position()},
                .fusion = {.indices = array_of_indices(VKP_U32, count, 300),
                           .map = plus_position()});
}

TEST(expressions_count_from_the_start_of_the_input) {
    check_some_segmentings(fused);
}

TWIN(widest, "Acc(min(a.low, b.low), max(a.high, b.high))",
     number_combine(VKP_OP_MIN, s->a->at[0], s->b->at[0]),
     number_combine(VKP_OP_MAX, s->a->at[1], s->b->at[1]))
TWIN(no_span, "Acc(~0u, 0u)", unsigned_number(UINT32_MAX), unsigned_number(0))
TWIN(point, "Acc(x, x)", s->x->at[0], s->x->at[0])

static member running_spans(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    return SCAN(.input = array_anywhere(VKP_U32, count), .segments = segments,
                .output = array_new(VKP_BYTES(8), count), .fusion = {.map = point()},
                .custom = {.combine = widest(), .identity = no_span(), .commutes = true},
                .accumulator = {.fields = {{"low", VKP_U32}, {"high", VKP_U32}}});
}

TEST(a_struct_accumulator) {
    check_some_segmentings(running_spans);
}

RUN_TESTS(CASE(sums_by_every_segmenting), CASE(an_exclusive_scan_that_does_not_commute),
          SLOW_CASE(each_segment_starts_from_init_and_keeps_its_order),
          CASE(segments_that_span_hundreds_of_tiles),
          SLOW_CASE(where_tiles_stand_in_for_each_other), SLOW_CASE(floats),
          SLOW_CASE(a_struct_accumulator), SLOW_CASE(expressions_count_from_the_start_of_the_input))
