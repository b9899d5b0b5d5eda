/* A language model's sampling step: draws one token from each row of bf16 logits. It keeps the K
 * likeliest tokens, then the fewest of those that hold TOP_P of their probability (the nucleus),
 * and draws among them. That is five members, whatever the number of rows. */
#include "example.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS = 24,
    VOCABULARY = 32000,
    K = 40
};
static const float TOP_P = 0.9F;
static const float TEMPERATURE = 0.8F;

/* Element c of each row of K. */
static vkp_view column(vkp_view matrix, uint64_t c) {
    vkp_view view = vkp_view_slice(matrix, c, matrix.count - c);
    view.count = matrix.count / K;
    view.stride = K * vkp_type_size(matrix.type);
    return view;
}

/* draws has a random number from 0 to 1 for each row. */
static void add_sampling(vkp_merger *merger, vkp_view logits, vkp_view draws, vkp_view tokens) {
    uint64_t rows = draws.count;
    vkp_view best = temporary(merger, VKP_BF16, rows * K);
    vkp_view candidates = temporary(merger, VKP_U32, rows * K);
    vkp_view sums = temporary(merger, VKP_F32, rows * K);
    vkp_view masses = temporary(merger, VKP_F32, rows);
    vkp_view picks = temporary(merger, VKP_U32, rows);

    vkp_top_k_desc likeliest = {.keys = logits,
                                .segments.width = VOCABULARY,
                                .k = K,
                                .output = best,
                                .positions = candidates};
    check(vkp_merger_add_top_k(merger, &likeliest));

    /* Subtracting the row's best logit keeps exp in range. */
    vkp_scan_desc weigh = {.input = best,
                           .segments = {.width = K, .operands = {{"top", column(best, 0)}}},
                           .fusion.map = "exp((x - top) / temperature)",
                           .fusion.values = {{"temperature", vkp_f32(TEMPERATURE)}},
                           .output = sums};
    check(vkp_merger_add_scan(merger, &weigh));

    /* The nucleus weighs as much as the least running sum that reaches its share. */
    vkp_reduce_desc find_nucleus = {
        .input = sums,
        .segments = {.width = K, .operands = {{"total", column(sums, K - 1)}}},
        .fusion.map = "x >= top_p * total ? x : total",
        .fusion.values = {{"top_p", vkp_f32(TOP_P)}},
        .op = VKP_OP_MIN,
        .output = masses};
    check(vkp_merger_add_reduce(merger, &find_nucleus));

    /* Running sums never fall, so the number below the draw is the position that it hits. */
    vkp_reduce_desc pick = {
        .input = sums,
        .segments = {.width = K, .operands = {{"mass", masses}, {"draw", draws}}},
        .fusion.map = "x < draw * mass",
        .fusion.values = {{"k", vkp_u32(K)}},
        .accumulator.finish = "i * k + a",
        .output = picks};
    check(vkp_merger_add_reduce(merger, &pick));

    vkp_gather_desc look_up = {.input = candidates, .indices = picks, .output = tokens};
    check(vkp_merger_add_gather(merger, &look_up));
}

static uint16_t truncate_to_bf16(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)(bits >> 16);
}

static float decode_bf16(uint16_t half) {
    uint32_t bits = (uint32_t)half << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The same step for one row in plain C. */
static uint32_t sample_on_host(const uint16_t *logits, double draw) {
    bool taken[VOCABULARY] = {false};
    uint32_t candidates[K];
    double sums[K], total = 0;
    for (int c = 0; c < K; c++) {
        float best = -INFINITY;
        for (uint32_t token = 0; token < VOCABULARY; token++) {
            if (!taken[token] && decode_bf16(logits[token]) > best) {
                best = decode_bf16(logits[token]);
                candidates[c] = token;
            }
        }
        taken[candidates[c]] = true;
        total += exp((double)best / TEMPERATURE);
        sums[c] = total;
    }
    int last = 0, pick = 0;
    while (last < K - 1 && sums[last] < TOP_P * total)
        last++;
    while (pick < last && sums[pick] < draw * sums[last])
        pick++;
    return candidates[pick];
}

int main(void) {
    /* A few tokens of each row are far likelier than the rest. */
    uint16_t *logits = allocate(ROWS * VOCABULARY, sizeof *logits);
    for (int i = 0; i < ROWS * VOCABULARY; i++)
        logits[i] = truncate_to_bf16(-logf(random_fraction()) - 4);
    float draws[ROWS];
    for (int row = 0; row < ROWS; row++)
        draws[row] = random_fraction();
    uint32_t tokens[ROWS];

    vkp_context *context = NULL;
    check(vkp_context_create(NULL, &context));
    vkp_buffer *logit_buffer = create_buffer(context, logits, ROWS * VOCABULARY * sizeof *logits);
    vkp_buffer *draw_buffer = create_buffer(context, draws, sizeof draws);
    vkp_buffer *token_buffer = create_buffer(context, NULL, sizeof tokens);

    vkp_merger *merger = NULL;
    check(vkp_merger_create(context, NULL, &merger));
    add_sampling(merger, vkp_buffer_view(logit_buffer, VKP_BF16),
                 vkp_buffer_view(draw_buffer, VKP_F32), vkp_buffer_view(token_buffer, VKP_U32));
    check(vkp_merger_run(merger));
    check(vkp_buffer_download(token_buffer, 0, tokens, sizeof tokens));

    uint32_t members = vkp_merger_member_count(merger);
    require(members <= 8, "sampling took more than eight members");
    for (int row = 0; row < ROWS; row++)
        require(tokens[row] == sample_on_host(&logits[row * VOCABULARY], draws[row]),
                "a token is wrong");
    printf("%s: sampled %d rows of %d logits in %u members\n", vkp_context_device(context)->name,
           ROWS, VOCABULARY, members);

    vkp_merger_destroy(merger);
    vkp_buffer_destroy(token_buffer);
    vkp_buffer_destroy(draw_buffer);
    vkp_buffer_destroy(logit_buffer);
    vkp_context_destroy(context);
    free(logits);
    return EXIT_SUCCESS;
}
