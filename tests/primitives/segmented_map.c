/* A map that sees its segment: operands, the position and the number. */
#include "segmentings.h"
#include "support/expressions.h"
#include "support/random.h"
#include "support/reference/segments.h"
#include "support/samples.h"

static vkp_view for_each_segment(vkp_type type, vkp_segments segments, uint64_t count) {
    return array_anywhere(type, most_segments(&segments, count));
}

static member mixes(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    vkp_view input = array_anywhere(VKP_U32, count);
    return segment_mix(input, segments, for_each_segment(VKP_U32, segments, count),
                       random_one_in(2) ? input : array_anywhere(VKP_U32, count + 1));
}

TEST(widths_offsets_and_counts) {
    add_device_counts(mixes);
    check_some_segmentings(mixes);
}

TEST(every_segmenting) {
    check_every_segmenting(mixes);
}

TWIN(place, "ivec2(row, column)", whole_number(s->segment), whole_number(s->position))

static member places(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    segments.number = "row";
    segments.position = "column";
    return MAP(.output = array_anywhere(VKP_VECTOR(VKP_I32, 2), count), .segments = segments,
               .fusion = {.map = place()});
}

TEST(without_an_input_the_output_gives_the_length) {
    check_some_segmentings(places);
}

TWIN(blend_of_all, "x + y + p + q.y + uint(r) + s",
     unsigned_number(bits_at(s->x, 0) + bits_at(s->operands, 0) + bits_at(s->segment_operands, 0) +
                     bits_at(&s->segment_operands[1], 1) +
                     (uint64_t)real_at(&s->segment_operands[2], 0) +
                     bits_at(&s->segment_operands[3], 0)))

static member with_every_operand(uint64_t count, vkp_segments segments, uint64_t outputs) {
    (void)outputs;
    const vkp_operand operands[] = {
        {"p", for_each_segment(or_32_bits(VKP_U8), segments, count)},
        {"q", for_each_segment(VKP_VECTOR(VKP_U32, 3), segments, count)},
        {"r", fill_between(for_each_segment(VKP_F32, segments, count), 0, 9000)},
        {"s", for_each_segment(or_32_bits(VKP_U64), segments, count)}};
    memcpy(segments.operands, operands, sizeof operands);
    return MAP(.input = array_new(VKP_U32, 300), .segments = segments,
               .output = array_anywhere(VKP_U32, count),
               .fusion = {.indices = array_of_indices(VKP_U32, count, 300),
                          .map = blend_of_all(),
                          .operands = {{"y", array_anywhere(VKP_U32, count)}}});
}

TEST(four_operands_beside_those_of_the_elements) {
    check_some_segmentings(with_every_operand);
}

/* Each operand searches past the empty segments, and a driver may cap loops. */
TEST(an_empty_segment_before_each_narrow_element) {
    enum {
        COUNT = 32768,
        EMPTIES = 15,
        SEGMENTS = COUNT * (EMPTIES + 1)
    };
    skip_without(VKP_U8);
    static double boundaries[SEGMENTS + 1];
    for (uint32_t k = 0; k <= SEGMENTS; k++) {
        uint32_t elements_before = k / (EMPTIES + 1);
        boundaries[k] = elements_before;
    }
    vkp_segments segments = {.offsets = array_of(VKP_U32, boundaries, SEGMENTS + 1)};
    check(segment_mix(array_new(VKP_U8, COUNT), segments, array_new(VKP_U32, SEGMENTS),
                      array_new(VKP_U8, COUNT)));
}

RUN_TESTS(CASE(an_empty_segment_before_each_narrow_element), CASE(widths_offsets_and_counts),
          SLOW_CASE(every_segmenting), CASE(without_an_input_the_output_gives_the_length),
          SLOW_CASE(four_operands_beside_those_of_the_elements))
