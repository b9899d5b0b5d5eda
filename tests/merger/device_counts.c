/* Counts and values that earlier work leaves in device memory. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

enum {
    CAPACITY = 150001
};

typedef member counted_maker(vkp_view input, vkp_view count);

static vkp_view words(uint64_t count) {
    return array_anywhere(VKP_U32, count);
}

static member sum(vkp_view input, vkp_view count) {
    return REDUCE(.input = input, .output = words(1), .count = count);
}

static member row_minima(vkp_view input, vkp_view count) {
    return REDUCE(.input = input, .op = VKP_OP_ARGMIN, .segments = {.width = 1000},
                  .positions = words(input.count / 1000 + 1), .count = count);
}

static member segment_bits(vkp_view input, vkp_view count) {
    return BIT_COUNT(.input = input,
                     .segments = {.offsets = array_of_offsets(VKP_U32, 50, input.count)},
                     .total = array_new(VKP_U64, 50), .count = count);
}

static member ordered_sum(vkp_view input, vkp_view count) {
    return ACCUMULATE(.input = input, .init = vkp_f32(3), .output = array_new(VKP_F32, 1),
                      .count = count);
}

static member gathered(vkp_view input, vkp_view count) {
    return GATHER(.input = input, .indices = array_of_indices(VKP_U32, input.count, input.count),
                  .output = words(input.count), .count = count);
}

static member mapped(vkp_view input, vkp_view count) {
    return MAP(.input = input, .fusion = {.map = x_plus_one()}, .output = words(input.count),
               .count = count);
}

static member blended(vkp_view input, vkp_view count) {
    member m = blend_kernel(input, words(input.count), vkp_u32(1));
    m.kernel.count = count;
    return m;
}

static member numbered(vkp_view input, vkp_view count) {
    member m = workgroup_numbering_kernel(words(input.count / 100));
    m.kernel.count = count;
    return m;
}

static member scanned(vkp_view input, vkp_view count) {
    return SCAN(.input = input, .output = words(input.count), .init = vkp_u32(5), .total = words(1),
                .count = count);
}

static member selected(vkp_view input, vkp_view count) {
    return SELECT(.input = input, .where = x_is_odd(), .output = words(input.count),
                  .selected = words(1), .count = count);
}

static member scattered(vkp_view input, vkp_view count) {
    return SCATTER(.input = input, .indices = array_of_indices(VKP_U32, input.count, 5000),
                   .output = words(5000), .count = count);
}

static member sorted(vkp_view input, vkp_view count) {
    vkp_view keys = vkp_view_slice(input, 0, random_one_in(3) ? 1500 : 40000);
    return SORT(.keys = keys, .output = words(keys.count), .positions = words(keys.count),
                .count = count);
}

TEST(every_primitive_takes_a_count_and_clamps_it) {
    static counted_maker *const makers[] = {sum,      row_minima, segment_bits, ordered_sum,
                                            gathered, mapped,     blended,      numbered,
                                            scanned,  selected,   scattered,    sorted};
    static const struct {
        vkp_type type;
        int64_t value;
    } counts[] = {{VKP_U32, 0},
                  {VKP_I32, 1},
                  {VKP_U64, 1025},
                  {VKP_I64, 32768},
                  {VKP_U32, CAPACITY - 1},
                  {VKP_U32, CAPACITY + 1},
                  {VKP_U32, UINT32_MAX},
                  {VKP_U64, (INT64_C(1) << 32) + 7},
                  {VKP_U64, -1},
                  {VKP_I32, -1},
                  {VKP_I64, INT64_MIN}};
    for (size_t m = 0; m < LENGTH(makers); m++) {
        test_note("with maker %zu", m);
        vkp_view input = words(CAPACITY);
        for (size_t k = 0; k < LENGTH(counts); k++)
            program_add(makers[m](input, array_holding(counts[k].type, counts[k].value)));
        program_check_merged();
        arrays_release();
    }
}

TEST(bad_indices_past_the_count_are_not_read) {
    vkp_view output = fill_constant(words(3), 7);
    check(GATHER(.input = ARRAY(VKP_U32, 10, 20), .indices = ARRAY(VKP_U32, 1, 0, 99),
                 .output = output, .count = array_holding(VKP_U32, 2)));
    assert_array(output, 20, 10, 7);
}

TEST(one_build_follows_a_count_that_changes) {
    vkp_view input = words(CAPACITY);
    vkp_view count = words(1);
    const member list[] = {sum(input, count), scanned(input, count)};
    vkp_merger *merger = merger_of(list, LENGTH(list));
    for (int run = 0; run < 12; run++) {
        view_set(count, 0, unsigned_number(run % 3 ? random_size(CAPACITY) : CAPACITY));
        check_merger(merger, list, LENGTH(list));
    }
}

TEST(select_sort_and_gather_with_no_readback) {
    enum {
        OBJECTS = 30000
    };
    vkp_view visible = array_new(VKP_U32, OBJECTS);
    vkp_view count = array_new(VKP_U32, 1);
    vkp_view depths = array_new(VKP_U16, OBJECTS);
    program_add(SELECT(.flags = fill_between(array_new(VKP_U8, OBJECTS), 0, 1),
                       .positions = visible, .selected = count));
    program_add(GATHER(.input = array_new(VKP_U16, OBJECTS), .indices = visible, .output = depths,
                       .count = count));
    program_add(SORT(.keys = depths, .values = visible, .output_values = visible, .count = count));
    program_add(GATHER(.input = array_new(VKP_BYTES(20), OBJECTS), .indices = visible,
                       .output = array_new(VKP_BYTES(20), OBJECTS), .count = count));
    program_check_merged();
}

TWIN(minus_value, "x - value", unsigned_number(bits_at(s->x, 0) - bits_at(&s->values[0], 0)))

TEST(every_value_can_come_from_earlier_work) {
    vkp_view input = words(CAPACITY);
    member source = sum(input, (vkp_view){0});
    vkp_value value = vkp_value_from(source.reduce.output);
    program_add(source);
    program_add(MAP(.input = input, .output = words(CAPACITY),
                    .fusion = {.map = minus_value(), .values = {{"value", value}}}));
    program_add(ACCUMULATE(.input = input, .init = value, .output = words(1)));
    program_add(SCAN(.input = input, .init = value, .output = words(CAPACITY)));
    program_add(GATHER(.input = input, .indices = words(100), .fill = value, .output = words(100)));
    program_add(blend_kernel(input, words(CAPACITY), value));
    assert_int_equal(program_check_merged().dispatches, 2);
}

RUN_TESTS(CASE(every_primitive_takes_a_count_and_clamps_it),
          CASE(bad_indices_past_the_count_are_not_read),
          CASE(one_build_follows_a_count_that_changes),
          CASE(select_sort_and_gather_with_no_readback),
          CASE(every_value_can_come_from_earlier_work))
