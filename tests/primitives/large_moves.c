/* The primitives that move elements, on views that reach past 128 MiB. */
#include "support/expressions.h"
#include "support/program.h"
#include "support/samples.h"

/* A wide stride reaches that far with few elements, which the reference handles quickly. */
static vkp_view spread_words(void) {
    return array_laid_out(VKP_U32, (1 << 20) + 77, (layout){.misalignment = 1, .gap = 31});
}

/* The same memory, from another word of each stride. */
static vkp_view lane(vkp_view view, uint32_t word) {
    view.offset += word * sizeof(uint32_t);
    view.count--;
    return view;
}

TEST(strided_views) {
    vkp_view words = spread_words();
    uint64_t n = words.count - 1;
    vkp_view indices = array_of_indices(VKP_U32, n, n);
    program_add(
        MAP(.input = lane(words, 0), .output = lane(words, 1), .fusion = {.map = x_plus_one()}));
    program_add(blend_kernel(lane(words, 2), lane(words, 3), vkp_u32(9)));
    program_add(BIT_COUNT(.input = lane(words, 4), .output = lane(words, 5)));
    program_add(GATHER(.input = lane(words, 6), .indices = indices, .output = lane(words, 7)));
    program_add(SCATTER(.input = lane(words, 8), .indices = indices, .output = lane(words, 9)));
    program_add(SELECT(.input = lane(words, 10), .where = x_is_odd(), .output = lane(words, 11)));
    program_add(
        ACCUMULATE(.input = lane(words, 12), .init = vkp_f32(0), .output = array_new(VKP_F32, 1)));
    program_check_merged();
    program_add(
        SORT(.keys = lane(words, 13), .output = lane(words, 14), .positions = lane(words, 15)));
    program_check_merged();
}

TEST(packed_elements) {
    vkp_view words = array_new(VKP_U32, (1 << 25) + 3);
    program_add(MAP(.input = words, .output = words, .fusion = {.map = x_plus_one()}));
    program_add(SELECT(.input = words, .where = x_is_odd(),
                       .output = array_new(VKP_U32, words.count * 51 / 100),
                       .selected = array_new(VKP_U64, 1)));
    program_check_merged();
}

TEST(packed_records) {
    const vkp_type record = VKP_BYTES(256);
    const uint64_t n = (1 << 19) + 100;
    program_add(GATHER(.input = array_new(record, n), .indices = array_of_indices(VKP_U32, n, n),
                       .output = array_new(record, n)));
    program_check_merged();
}

RUN_TESTS(CASE(strided_views), CASE(packed_elements), CASE(packed_records))
