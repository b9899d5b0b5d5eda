/* More than 2^32 elements, views past 4 GiB, and long replays. Needs a GPU with 24 GiB, so CTest
 * leaves it out. VKPRIM_TEST_SCALE_BITS=22 tries the tests themselves on a small device. */
#include "base/numbers.h"
#include "primitives/generated.h"
#include "support/commands.h"
#include "support/expressions.h"
#include "support/samples.h"

#include <math.h>
#include <stdlib.h>

static uint64_t power_of_two(void) {
    const char *bits = getenv("VKPRIM_TEST_SCALE_BITS");
    return UINT64_C(1) << (bits ? strtoul(bits, NULL, 10) : 32);
}

static uint64_t huge_count(void) {
    return power_of_two() + 100003;
}

/* 251 does not divide 2^32, so a position cut to 32 bits gives another value. */
#define PATTERN "i % 251"

static vkp_view pattern_bytes(void) {
    generated_release();
    return generate(VKP_U8, huge_count(), PATTERN);
}

/* The sum of the pattern's first n elements, each taken through weigh. */
static uint64_t pattern_total(uint64_t n, uint64_t (*weigh)(uint64_t)) {
    uint64_t total = 0;
    for (uint64_t value = 0; value < 251; value++)
        total += weigh(value) * (n / 251 + (value < n % 251));
    return total;
}

static uint64_t itself(uint64_t value) {
    return value;
}

static uint64_t set_bits(uint64_t value) {
    return vkpi_count_bits(value);
}

static uint64_t is_not_zero(uint64_t value) {
    return value != 0;
}

static void run(member m) {
    assert_ok(member_run(test_context(), m));
}

TEST(huge_map) {
    vkp_view bytes = pattern_bytes();
    for (uint64_t i = power_of_two() - 2; i < bytes.count; i += 1 + (bytes.count - i) / 3)
        assert_int_equal(generated_at(bytes, i).bits, i % 251);
    run(MAP(.input = bytes, .output = bytes, .fusion = {.map = "x + 1"}));
    assert_everywhere(bytes, "x == 1 + " PATTERN);
    generated_release();
}

TEST(huge_reduce) {
    vkp_view bytes = pattern_bytes();
    vkp_view result = array_new(VKP_U64, 1);
    uint64_t n = bytes.count;
    assert_int_equal(result_of(REDUCE(.input = bytes, .output = result), result).bits,
                     pattern_total(n, itself));
    vkp_view count = array_holding(VKP_U64, (int64_t)n - 7);
    assert_int_equal(result_of(REDUCE(.input = vkp_view_slice(bytes, 1, n - 1), .output = result,
                                      .count = count),
                               result)
                         .bits,
                     pattern_total(n - 6, itself));

    vkp_view offsets = ARRAY(VKP_U64, 0, (double)n - 1000, (double)n);
    vkp_view sums = array_new(VKP_U64, 2);
    run_and_download(REDUCE(.input = bytes, .segments = {.offsets = offsets}, .output = sums),
                     sums);
    uint64_t head = pattern_total(n - 1000, itself);
    assert_array(sums, (double)head, (double)(pattern_total(n, itself) - head));

    run(MAP(.output = vkp_view_slice(bytes, n - 5, 2), .fusion = {.map = "255"}));
    assert_int_equal(
        result_of(REDUCE(.input = bytes, .op = VKP_OP_ARGMAX, .positions = result), result).bits,
        n - 5);
    generated_release();
}

TEST(float_sum_stays_accurate) {
    uint64_t n = power_of_two() / 16;
    vkp_view sum = array_new(VKP_F32, 1);
    double got = result_of(REDUCE(.input = generate(VKP_F32, n, "0.1"), .output = sum), sum).real;
    assert_true(fabs(got / ((double)n * 0.1F) - 1) <= 1e-5);
    generated_release();
}

TEST(huge_bit_count) {
    vkp_view bytes = pattern_bytes();
    vkp_view total = array_new(VKP_U64, 1);
    assert_int_equal(result_of(BIT_COUNT(.input = bytes, .total = total), total).bits,
                     pattern_total(bytes.count, set_bits));
    run(BIT_COUNT(.input = bytes, .output = bytes));
    assert_everywhere(bytes, "x == bitCount(uint(" PATTERN "))");
    generated_release();
}

TEST(gather_from_a_huge_table) {
    vkp_view bytes = pattern_bytes();
    vkp_view indices = array_of_indices(VKP_U64, 100000, bytes.count);
    fill_sequence(vkp_view_slice(indices, 0, 1000), (int64_t)bytes.count - 1, -199);
    vkp_view picked = array_new(VKP_U8, indices.count);
    run_and_download(GATHER(.input = bytes, .indices = indices, .output = picked), picked);
    for (uint64_t i = 0; i < indices.count; i++)
        assert_int_equal(view_get(picked, i).bits, view_get(indices, i).bits % 251);
    generated_release();
}

TEST(gather_of_huge_indices) {
    vkp_view indices = pattern_bytes();
    vkp_view output = generate(VKP_U16, indices.count, "0");
    member m = GATHER(.input = fill_sequence(array_new(VKP_U16, 251), 1000, 3), .indices = indices,
                      .output = output);
    arrays_upload();
    run(m);
    assert_everywhere(output, "x == 1000 + 3 * (" PATTERN ")");
    run(MAP(.output = vkp_view_slice(indices, indices.count - 5, 2), .fusion = {.map = "255"}));
    assert_runs_with_fault(merger_of(&m, 1), (vkp_fault){VKP_ERROR_INDEX, 0, indices.count - 5});
    generated_release();
}

TEST(random_gather_past_4_gib) {
    uint64_t n = power_of_two() / 4 + 100003;
    vkp_view table = generate(VKP_U32, n, "i * 7 + 1");
    vkp_view indices = generate(VKP_U32, n, "0");
    vkp_view output = generate(VKP_U32, n, "0");
    vkp_view count = array_new(VKP_U64, 1);
    run(MAP(.output = indices,
            .fusion = {.map = "i * 2654435761 % n", .values = {{"n", vkp_i64((int64_t)n)}}}));
    run(GATHER(.input = table, .indices = indices, .output = output));
    vkp_fusion is_right = {.map = "uint(x) == uint(from) * 7u + 1u",
                           .operands = {{"from", indices}}};
    assert_int_equal(
        result_of(REDUCE(.input = output, .fusion = is_right, .output = count), count).bits, n);
    generated_release();
}

TEST(huge_kernel) {
    vkp_view bytes = pattern_bytes();
    vkp_view output = generate(VKP_U8, bytes.count, "255");
    run(KERNEL(.body = "target[n - 1 - i] = source[i];",
               .views = {{"source", bytes, VKP_READ}, {"target", output, VKP_WRITE}}));
    run(KERNEL(.body = "target[i] = uint8_t(int64_t(target[i]) == (n - 1 - i) % 251);",
               .views = {{"target", output, VKP_READ_WRITE}}));
    assert_everywhere(output, "x == 1");
    generated_release();
}

TEST(huge_scan) {
    vkp_view bytes = pattern_bytes();
    vkp_view sums = generate(VKP_U32, bytes.count, "0");
    vkp_view total = array_new(VKP_U32, 1);
    uint32_t expected = (uint32_t)pattern_total(bytes.count, itself);
    assert_int_equal(result_of(SCAN(.input = bytes, .output = sums, .total = total), total).bits,
                     expected);
    assert_int_equal(generated_at(sums, sums.count - 1).bits, expected);
    assert_everywhere(sums, "uint(x) == uint(i / 251 * 31375 + (i % 251) * (i % 251 + 1) / 2)");
    generated_release();
}

TEST(huge_select) {
    generated_release();
    /* Long enough that more than 2^32 are kept. */
    vkp_view bytes = generate(VKP_U8, huge_count() + huge_count() / 200, PATTERN);
    vkp_view kept = generate(VKP_U8, bytes.count, "0");
    vkp_view selected = array_new(VKP_U64, 1);
    uint64_t n =
        result_of(SELECT(.input = bytes, .where = "x != 0", .output = kept, .selected = selected),
                  selected)
            .bits;
    assert_int_equal(n, pattern_total(bytes.count, is_not_zero));
    assert_everywhere(vkp_view_slice(kept, 0, n), "x == 1 + i % 250");
    assert_everywhere(vkp_view_slice(kept, n, kept.count - n), "x == 0");

    vkp_view positions = generate(VKP_U64, bytes.count - n, "1");
    run(SELECT(.input = bytes, .where = "x == 0", .positions = positions));
    assert_everywhere(positions, "int64_t(x) == i * 251");
    generated_release();
}

/* An odd factor permutes the numbers below a power of two. */
TEST(sort_and_scatter_undo_a_permutation) {
    generated_release();
    uint64_t n = power_of_two() / 16;
    vkp_view keys = generate(VKP_U32, n, "0");
    vkp_view sorted = generate(VKP_U32, n, "0");
    vkp_view positions = generate(VKP_U32, n, "0");
    vkp_view inverse = generate(VKP_U32, n, "0");
    run(MAP(.output = keys,
            .fusion = {.map = "i * 2654435761 % n", .values = {{"n", vkp_i64((int64_t)n)}}}));
    run(SORT(.keys = keys, .output = sorted, .positions = positions));
    assert_everywhere(sorted, "int64_t(x) == i");
    run(SCATTER(.input = sorted, .indices = keys, .output = inverse));
    run(MAP(.input = inverse, .output = inverse,
            .fusion = {.map = "x == other", .operands = {{"other", positions}}}));
    assert_everywhere(inverse, "x == 1");
    generated_release();
}

/* Each replay counts, on the device, the words that equal the first run's, and then spoils them. */
TEST(replays_give_identical_bits) {
    const uint64_t replays = power_of_two() >> 32 ? 10000 : 20;
    const uint64_t n = 1000003;
    vkp_view input = fill_fractions(array_new(VKP_F32, n));
    vkp_view results = array_new(VKP_F32, 3 * n + 102);
    const member work[] = {
        SCAN(.input = input, .output = vkp_view_slice(results, 0, n)),
        SORT(.keys = input, .output = vkp_view_slice(results, n, n)),
        SELECT(.input = input, .where = "x < 2.0", .output = vkp_view_slice(results, 2 * n, n)),
        REDUCE(.input = input, .output = vkp_view_slice(results, 3 * n, 1)),
        ACCUMULATE(.input = vkp_view_slice(input, 0, 5000), .init = vkp_f32(0),
                   .output = vkp_view_slice(results, 3 * n + 1, 1)),
        REDUCE(.input = input, .segments = {.offsets = array_of_offsets(VKP_U32, 100, n)},
               .output = vkp_view_slice(results, 3 * n + 2, 100))};
    vkp_merger *merger = merger_of(work, LENGTH(work));
    arrays_upload();
    assert_ok(vkp_merger_run(merger));
    array_download(results);

    results.type = VKP_U32;
    vkp_view matches = array_holding(VKP_U64, 0);
    vkp_fusion is_same = {.map = "x == first",
                          .operands = {{"first", array_copy(results, (layout){0})}}};
    assert_ok(member_add(merger, ACCUMULATE(.input = results, .fusion = is_same,
                                            .init = vkp_value_from(matches), .output = matches)));
    assert_ok(member_add(merger, MAP(.output = results, .fusion = {.map = "-1"})));
    arrays_upload();
    assert_ok(vkp_merger_build(merger));
    commands c = commands_create(vkp_context_handles(test_context()));
    vkp_ticket ticket = commands_record(&c, merger);
    for (uint64_t k = 0; k < replays; k++)
        commands_run(&c);
    commands_destroy(&c);
    assert_ok(vkp_merger_status(merger, ticket));
    array_download(matches);
    assert_int_equal(view_get(matches, 0).bits, replays * results.count);
}

RUN_TESTS(CASE(huge_map), CASE(huge_reduce), CASE(float_sum_stays_accurate), CASE(huge_bit_count),
          CASE(gather_from_a_huge_table), CASE(gather_of_huge_indices),
          CASE(random_gather_past_4_gib), CASE(huge_kernel), CASE(huge_scan), CASE(huge_select),
          CASE(sort_and_scatter_undo_a_permutation), CASE(replays_give_identical_bits))
