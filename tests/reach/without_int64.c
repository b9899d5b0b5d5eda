/* What differs on a device without shaderInt64. The core tests check the primitives there. */
#include "merger/plans.h"

TEST(wide_types_are_refused_by_name) {
    test_use_tuning(VKP_TUNING_NO_INT64);
    static const vkp_type types[] = {VKP_I64, VKP_U64, VKP_F64};
    for (size_t k = 0; k < LENGTH(types); k++) {
        assert_refused(MAP(.input = unbacked(VKP_U32, FEW), .output = unbacked(types[k], FEW)),
                       VKP_ERROR_FEATURE, vkp_type_name(types[k]));
        assert_contains(vkp_last_error(), "shaderInt64");
    }
    vkp_view words = array_new(VKP_U32, FEW);
    assert_error(
        member_run(test_context(),
                   MAP(.input = words, .fusion.map = "x * 5000000000 >> 32", .output = words)),
        VKP_ERROR_FEATURE, "shaderInt64");
}

TEST(counts_past_the_limit_are_refused) {
    test_use_tuning(VKP_TUNING_NO_INT64);
    const uint64_t most = VKP_MAX_COUNT_WITHOUT_INT64;
    vkp_view sum = unbacked(VKP_U32, 1);
    assert_ok(
        member_add(test_merger(NULL), REDUCE(.input = unbacked(VKP_U32, most), .output = sum)));
    assert_refused(REDUCE(.input = unbacked(VKP_U32, most + 1), .output = sum), VKP_ERROR_LIMIT,
                   "past the limit of 1073741824 without shaderInt64");
    assert_refused(KERNEL(.body = "", .size = most + 1), VKP_ERROR_LIMIT, "without shaderInt64");
    assert_refused(REDUCE(.input = unbacked(VKP_U32, most), .segments.width = 8,
                          .output = unbacked(VKP_U32, most / 8)),
                   VKP_ERROR_LIMIT, "segments");
    assert_refused(GATHER(.input = unbacked(VKP_BYTES(400), FEW),
                          .indices = unbacked(VKP_U32, most / 16),
                          .output = unbacked(VKP_BYTES(400), most / 16)),
                   VKP_ERROR_LIMIT, "records of this size");
}

/* Only the table's last element has memory. The strides make the address's low word carry, and not.
 */
TEST(addresses_reach_past_four_gibibytes) {
    test_use_tuning(VKP_TUNING_NO_INT64);
    vkp_view real = ARRAY(VKP_U32, 1234);
    vkp_view index = ARRAY(VKP_U32, 3);
    vkp_view output = array_new(VKP_U32, 1);
    uint64_t address = real.base + real.offset;
    for (uint64_t stride = 4; stride <= UINT32_MAX && 3 * stride < address; stride += 0x15555554) {
        vkp_view table = {address - 3 * stride, 3 * stride + 4, 0, 4, (uint32_t)stride, VKP_U32};
        run_and_download(
            GATHER(.input = table, .indices = index, .output = fill_constant(output, 0)), output);
        assert_array(output, 1234);
    }
}

TEST(a_total_of_bits_has_32_bits_where_that_cannot_overflow) {
    test_use_tuning(VKP_TUNING_NO_INT64);
    check(BIT_COUNT(.input = array_new(VKP_U32, MANY), .total = array_new(VKP_U32, 1)));
    assert_ok(member_add(test_merger(NULL), BIT_COUNT(.input = unbacked(VKP_U32, (1 << 27) - 1),
                                                      .total = unbacked(VKP_U32, 1))));
    assert_refused(BIT_COUNT(.input = unbacked(VKP_U32, 1 << 27), .total = unbacked(VKP_U32, 1)),
                   VKP_ERROR_TYPE, "to count 4294967296 bits");
    assert_refused(BIT_COUNT(.input = unbacked(VKP_U32, 1 << 26), .total = unbacked(VKP_I32, 1)),
                   VKP_ERROR_TYPE, "64-bit");
}

RUN_TESTS(CASE(wide_types_are_refused_by_name), CASE(counts_past_the_limit_are_refused),
          CASE(addresses_reach_past_four_gibibytes),
          CASE(a_total_of_bits_has_32_bits_where_that_cannot_overflow))
