/* The examples of docs/expressions.md and docs/floats.md, with the results that they state. */
#include "page.h"

#include <math.h>

TEST(fusion) {
    vkp_view u = ARRAY(VKP_F32, 3, 4);
    vkp_view v = ARRAY(VKP_F32, 2, 10);
    vkp_view picks = ARRAY(VKP_U32, 1, 1, 0);
    vkp_view out = array_new(VKP_F32, 1);
    vkp_context *context = uploaded();

    vkp_reduce_desc dot = {
        .input = u, .output = out, .fusion = {.map = "x * y", .operands = {{"y", v}}}};
    vkp_reduce_desc norm = {.input = u,
                            .output = out,
                            .accumulator = {.finish = "sqrt(a)"},
                            .fusion = {.map = "x * x"}};
    vkp_reduce_desc count_if = {.input = u, .output = out, .fusion = {.map = "x > 3"}};
    vkp_reduce_desc sum_of_picks = {.input = u, .output = out, .fusion = {.indices = picks}};

    assert_ok(vkp_reduce(context, &dot));
    assert_device(out, 46);
    assert_ok(vkp_reduce(context, &norm));
    assert_device(out, 5);
    assert_ok(vkp_reduce(context, &count_if));
    assert_device(out, 1);
    assert_ok(vkp_reduce(context, &sum_of_picks));
    assert_device(out, 11);
}

TEST(struct_accumulator) {
    vkp_view samples = ARRAY(VKP_F32, 3, -1, 8);
    vkp_view width = array_new(VKP_F32, 1);

    /* [3, -1, 8] spans 9 */
    vkp_reduce_desc span = {
        .input = samples,
        .output = width,
        .custom = {.combine = "Acc(min(a.low, b.low), max(a.high, b.high))",
                   .identity = "Acc(1e38, -1e38)",
                   .commutes = true},
        .accumulator = {.fields = {{"low", VKP_F32}, {"high", VKP_F32}},
                        .finish = "a.high - a.low"},
        .fusion = {.map = "Acc(x, x)"},
    };

    assert_ok(vkp_reduce(uploaded(), &span));
    assert_device(width, 9);
}

static vkp_view mapped(vkp_view input, const char *map, vkp_type type) {
    vkp_map_desc desc = {
        .input = input, .output = array_new(type, input.count), .fusion = {.map = map}};
    assert_ok(vkp_map(uploaded(), &desc));
    array_download(desc.output);
    return desc.output;
}

static vkp_result sum_of(vkp_view input, const char *map, vkp_view sum) {
    vkp_reduce_desc desc = {.input = input, .output = sum, .fusion = {.map = map}};
    return vkp_reduce(uploaded(), &desc);
}

TEST(arithmetic) {
    vkp_view byte = ARRAY(VKP_U8, 200);
    vkp_view three = ARRAY(VKP_I32, 3);
    vkp_view real = array_new(VKP_F64, 1);
    assert_array(mapped(byte, "x + x", VKP_I32), 400);
    assert_array(mapped(byte, "x + x", VKP_U8), 144);
    assert_array(mapped(three, "x / 2", VKP_F64), 1);
    assert_ok(sum_of(three, "x / 2", real));
    assert_device(real, 1.5);
    assert_error(sum_of(ARRAY(VKP_I64, 3), "x / 2", real), VKP_ERROR_COMPILE, "x / 2.0");
    assert_array(mapped(ARRAY(VKP_F16, 2048), "x + 1", VKP_F32), 2049);
}

TEST(floats) {
    assert_array(mapped(ARRAY(VKP_F32, 300, -1, 2.9, NAN), NULL, VKP_U8), 255, 0, 2, 0);
    assert_array(mapped(ARRAY(VKP_F32, 3, 0.5), "pow(-2.0, x)", VKP_F32), -8, NAN);
    vkp_view factors = ARRAY(VKP_F32, 0x1p100, 0x1p100, 0x1p-100);
    vkp_scan_desc products = {.input = factors, .op = VKP_OP_PRODUCT, .output = factors};
    assert_ok(vkp_scan(uploaded(), &products));
    assert_device(factors, 0x1p100, INFINITY, 0x1p100);
}

TEST(segment_names) {
    vkp_view matrix = ARRAY(VKP_F32, 1, 2, 3, 4);

    /* the rows [1, 2] and [3, 4] become [1, 0] and [3, 4] */
    vkp_map_desc lower_triangle = {.input = matrix,
                                   .output = matrix,
                                   .segments = {.width = 2, .position = "column", .number = "row"},
                                   .fusion = {.map = "column <= row ? x : 0.0"}};

    assert_ok(vkp_map(uploaded(), &lower_triangle));
    assert_device(matrix, 1, 0, 3, 4);
}

TEST(scatter_index) {
    vkp_view samples = ARRAY(VKP_F32, 0.1, 0.9, -0.1, 0.8);
    vkp_view bins = array_new(VKP_U32, 4);

    /* [0.1, 0.9, -0.1, 0.8] in four bins from 0 to 1 gives [1, 0, 0, 2] */
    vkp_scatter_desc histogram = {.input = samples,
                                  .index = "int(floor(x * 4))",
                                  .output = bins,
                                  .op = VKP_OP_SUM,
                                  .ignore_outside = true,
                                  .fusion = {.map = "1"}};

    assert_ok(vkp_scatter(uploaded(), &histogram));
    assert_device(bins, 1, 0, 0, 2);
}

TEST(float_scatter) {
    vkp_scatter_desc add = {.input = ARRAY(VKP_F32, 0x1p24, 1, 1),
                            .indices = ARRAY(VKP_U32, 0, 0, 0),
                            .output = array_new(VKP_F32, 2),
                            .op = VKP_OP_SUM};
    assert_ok(vkp_scatter(uploaded(), &add));
    assert_device(add.output, 0x1p24 + 2, 0);
}

TEST(bf16) {
    vkp_view sum = array_new(VKP_BF16, 1);
    vkp_view wide = array_new(VKP_F32, 1);
    assert_ok(sum_of(mapped(ARRAY(VKP_F32, 256, 1, 1), NULL, VKP_BF16), NULL, sum));
    vkp_view bits = sum;
    bits.type = VKP_U16;
    vkp_kernel_desc widen = {.body = "w[i] = uintBitsToFloat(uint(v[i]) << 16);",
                             .views = {{"v", bits, VKP_READ}, {"w", wide, VKP_WRITE}}};
    assert_ok(vkp_kernel(test_context(), &widen));
    assert_device(wide, 258);
}

RUN_TESTS(CASE(fusion), CASE(struct_accumulator), CASE(arithmetic), CASE(floats),
          CASE(segment_names), CASE(scatter_index), CASE(float_scatter), CASE(bf16))
