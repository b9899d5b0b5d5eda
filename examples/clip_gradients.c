/* Gradient clipping by global norm, as in a training step: scales 300 f16 tensors of very different
 * sizes so that their joint L2 norm is at most MAX_NORM. The 601 members run in three dispatches,
 * and the norm never leaves the device. */
#include "example.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TENSORS = 300
};
static const float MAX_NORM = 10.0F;

typedef struct tensor {
    uint32_t size;
    uint16_t *unclipped; /* f16 bits, kept for the check */
    vkp_buffer *buffer;
} tensor;

static void add_clipping(vkp_merger *merger, const tensor *tensors, vkp_view temporaries) {
    vkp_view squares = vkp_view_slice(temporaries, 0, TENSORS);
    vkp_view scale = vkp_view_slice(temporaries, TENSORS, 1);

    /* The output is f32, so x is widened before it is squared. */
    for (uint32_t t = 0; t < TENSORS; t++) {
        vkp_reduce_desc sum_of_squares = {.input = vkp_buffer_view(tensors[t].buffer, VKP_F16),
                                          .fusion.map = "x * x",
                                          .output = vkp_view_slice(squares, t, 1)};
        check(vkp_merger_add_reduce(merger, &sum_of_squares));
    }

    /* This reads what those write, so the merger puts it in a second dispatch. */
    vkp_reduce_desc find_scale = {.input = squares,
                                  .accumulator.finish = "max_norm / max(sqrt(a), max_norm)",
                                  .fusion.values = {{"max_norm", vkp_f32(MAX_NORM)}},
                                  .output = scale};
    check(vkp_merger_add_reduce(merger, &find_scale));

    for (uint32_t t = 0; t < TENSORS; t++) {
        vkp_view gradient = vkp_buffer_view(tensors[t].buffer, VKP_F16);
        vkp_map_desc rescale = {.input = gradient,
                                .fusion.map = "float(x) * scale",
                                .fusion.values = {{"scale", vkp_value_from(scale)}},
                                .output = gradient};
        check(vkp_merger_add_map(merger, &rescale));
    }
}

/* Only for normal numbers, which is all that this example meets. */
static double decode_f16(uint16_t bits) {
    double magnitude = ldexp(1024 + (bits & 1023), (bits >> 10 & 31) - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

/* Sizes are log-uniform from 8 to 32,768, and magnitudes lie between 1/16 and 1. */
static tensor create_tensor(vkp_context *context) {
    tensor result = {.size = (uint32_t)exp2(3 + random_below(1201) / 100.0)};
    result.unclipped = allocate(result.size, sizeof(uint16_t));
    for (uint32_t i = 0; i < result.size; i++)
        result.unclipped[i] = (uint16_t)(random_below(2) << 15 | (0x2C00 + random_below(0x1000)));
    result.buffer = create_buffer(context, result.unclipped, result.size * sizeof(uint16_t));
    return result;
}

static double unclipped_norm(const tensor *tensors) {
    double sum = 0;
    for (uint32_t t = 0; t < TENSORS; t++)
        for (uint32_t i = 0; i < tensors[t].size; i++)
            sum += pow(decode_f16(tensors[t].unclipped[i]), 2);
    return sqrt(sum);
}

static void verify(const tensor *gradient, double scale) {
    const double tolerance = 1.1 / 1024; /* one rounding to f16, in either direction */
    uint16_t *clipped = allocate(gradient->size, sizeof *clipped);
    check(vkp_buffer_download(gradient->buffer, 0, clipped, gradient->size * sizeof *clipped));
    for (uint32_t i = 0; i < gradient->size; i++) {
        double expected = decode_f16(gradient->unclipped[i]) * scale;
        require(fabs(decode_f16(clipped[i]) / expected - 1) < tolerance, "a gradient is wrong");
    }
    free(clipped);
}

int main(void) {
    vkp_context *context = NULL;
    check(vkp_context_create(NULL, &context));
    tensor tensors[TENSORS];
    for (uint32_t t = 0; t < TENSORS; t++)
        tensors[t] = create_tensor(context);
    vkp_buffer *temporaries = create_buffer(context, NULL, (TENSORS + 1) * sizeof(float));

    vkp_merger *merged = NULL;
    check(vkp_merger_create(context, NULL, &merged));
    add_clipping(merged, tensors, vkp_buffer_view(temporaries, VKP_F32));
    check(vkp_merger_run(merged));

    vkp_merger_info info;
    check(vkp_merger_get_info(merged, &info));
    require(info.dispatches <= 3, "clipping took more than three dispatches");
    double norm = unclipped_norm(tensors);
    for (uint32_t t = 0; t < TENSORS; t++)
        verify(&tensors[t], MAX_NORM / norm);
    printf("%s: clipped %d tensors from norm %.1f to %.1f\n", vkp_context_device(context)->name,
           TENSORS, norm, MAX_NORM);

    compare_times(context, merged);

    vkp_merger_destroy(merged);
    vkp_buffer_destroy(temporaries);
    for (uint32_t t = 0; t < TENSORS; t++) {
        vkp_buffer_destroy(tensors[t].buffer);
        free(tensors[t].unclipped);
    }
    vkp_context_destroy(context);
    return EXIT_SUCCESS;
}
