/* Four primitives on built-in data in one dispatch, each checked against a plain loop. */
#include "base/pool.h"
#include "commands/operands.h"

#include <vkprim/vkprim.h>

enum {
    NUMBERS = 50000, /* their sum fits 32 bits, which every device has */
    TERMS = 10000,
    PICKS = 4
};

static const uint32_t picks[PICKS] = {49999, 0, 12, 300};

static struct {
    uint32_t numbers[NUMBERS];
    float terms[TERMS];
    struct array *sum, *series, *picked, *bits;
} demo;

/* With null data, an array for a result. */
static bool create(struct plan *plan, vkp_type type, uint64_t count, const void *data,
                   struct array **array) {
    struct layout layout;
    return layout_make(type, 1, &count, &layout) &&
           array_create(&plan->memory, data ? MEMORY_INPUT : MEMORY_RESULT, &layout, array) &&
           (!data ||
            memory_write(&plan->memory, (*array)->place, 0, data, (size_t)layout_bytes(&layout)));
}

bool plan_demo(struct plan *plan, const struct request *request) {
    (void)request;
    for (uint32_t i = 0; i < NUMBERS; i++)
        demo.numbers[i] = 3 * i + 1;
    for (uint32_t i = 0; i < TERMS; i++)
        demo.terms[i] = 1.0F / (float)(i + 1);

    struct array *numbers = NULL;
    struct array *terms = NULL;
    struct array *indices = NULL;
    if (!create(plan, VKP_U32, NUMBERS, demo.numbers, &numbers) ||
        !create(plan, VKP_F32, TERMS, demo.terms, &terms) ||
        !create(plan, VKP_U32, PICKS, picks, &indices) ||
        !create(plan, VKP_U32, 1, NULL, &demo.sum) ||
        !create(plan, VKP_F32, 1, NULL, &demo.series) ||
        !create(plan, VKP_U32, PICKS, NULL, &demo.picked) ||
        !create(plan, VKP_U32, 1, NULL, &demo.bits))
        return false;

    vkp_view input = array_view(numbers);
    vkp_reduce_desc reduce = {.input = input, .output = array_view(demo.sum)};
    vkp_accumulate_desc accumulate = {
        .input = array_view(terms), .init = vkp_f32(0), .output = array_view(demo.series)};
    vkp_gather_desc gather = {
        .input = input, .indices = array_view(indices), .output = array_view(demo.picked)};
    vkp_bit_count_desc bit_count = {.input = input, .total = array_view(demo.bits)};
    return succeeded(vkp_merger_add_reduce(plan->merger, &reduce)) &&
           succeeded(vkp_merger_add_accumulate(plan->merger, &accumulate)) &&
           succeeded(vkp_merger_add_gather(plan->merger, &gather)) &&
           succeeded(vkp_merger_add_bit_count(plan->merger, &bit_count));
}

/* Appends the result's line to the report, if its bits are the expected ones. */
static bool check(struct plan *plan, const char *title, const struct array *result,
                  const void *expected, const char **report) {
    size_t size = (size_t)layout_bytes(&result->layout);
    void *found = pool_allocate(size);
    if (!memory_read(&plan->memory, result->place, 0, found, size))
        return false;
    const char *line = title;
    for (uint64_t i = 0; i < result->layout.count; i++) {
        const char *value = NULL;
        if (!array_fetch_text(&plan->memory, result, i, &value))
            return false;
        line = pool_format("%s %s", line, value);
    }
    *report = pool_format("%s  %s\n", *report, line);
    return memcmp(found, expected, size) == 0 || FAIL("the CPU disagrees with: %s", line);
}

bool report_demo(struct plan *plan) {
    uint32_t sum = 0;
    uint32_t bits = 0;
    float series = 0;
    uint32_t picked[PICKS];
    for (size_t i = 0; i < NUMBERS; i++) {
        sum += demo.numbers[i];
        for (uint32_t rest = demo.numbers[i]; rest; rest >>= 1)
            bits += rest & 1U;
    }
    for (size_t i = 0; i < TERMS; i++)
        series += demo.terms[i];
    for (size_t i = 0; i < PICKS; i++)
        picked[i] = demo.numbers[picks[i]];

    const char *report = "";
    vkp_merger_info info;
    if (!check(plan, "reduce      sum of a                          ", demo.sum, &sum, &report) ||
        !check(plan, "accumulate  1/1 + 1/2 + ... + 1/10000 in order", demo.series, &series,
               &report) ||
        !check(plan, "gather      a[49999], a[0], a[12], a[300]     ", demo.picked, picked,
               &report) ||
        !check(plan, "bit count   set bits in a                     ", demo.bits, &bits, &report) ||
        !succeeded(vkp_merger_get_info(plan->merger, &info)))
        return false;
    printf("On %s, with a = 1, 4, 7, ... (%d numbers):\n%s"
           "%u primitives ran in %u dispatch%s, and every result matches the CPU's.\n",
           vkp_context_device(plan->context)->name, NUMBERS, report, info.members, info.dispatches,
           info.dispatches == 1 ? "" : "es");
    return true;
}
