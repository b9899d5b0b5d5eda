/* The checks of the grouped operations, whose elements are all u32 or f32. */
#include "checker.h"
#include "segment_walk.h"

#include <stdlib.h>
#include <string.h>

static const void *results(const checker *self, span output) {
    return self->outputs + output.offset;
}

/* Sums by column, or else by index. */
static void check_cells(checker *self) {
    const task *what = self->what;
    const float *input = (const float *)self->input;
    const float *output = results(self, what->output);
    const uint64_t cells = what->output.count;
    double *sums = memset(reallocate_or_exit(NULL, cells * sizeof *sums), 0, cells * sizeof *sums);
    uint64_t column = 0;
    for (uint64_t i = 0; i < what->input.count; i++) {
        sums[what->op == OP_COLUMN_SUMS ? column : self->indices[i]] += input[i];
        column = column + 1 < cells ? column + 1 : 0;
    }
    for (uint64_t i = 0; i < cells; i++)
        expect(self, is_near(output[i], sums[i], self->tolerance), i);
    free(sums);
}

static void check_sorted(void *user, segment part) {
    checker *self = user;
    const uint32_t *input = (const uint32_t *)self->input;
    const uint32_t *output = results(self, self->what->output);
    uint64_t balance = 0;
    for (uint64_t i = part.begin; i < part.end; i++) {
        expect(self, i == part.begin || output[i - 1] <= output[i], i);
        balance += random_at(output[i]) - random_at(input[i]);
    }
    expect(self, balance == 0, part.begin);
}

static void check_running_sums(void *user, segment part) {
    checker *self = user;
    const uint32_t *output = results(self, self->what->output);
    uint32_t sum = 0;
    for (uint64_t i = part.begin; i < part.end; i++) {
        sum += ((const uint32_t *)self->input)[i];
        expect(self, output[i] == sum, i);
    }
}

/* Subtracting the maximum would not change the quotients. */
static void check_softmax(void *user, segment part) {
    checker *self = user;
    const float *input = (const float *)self->input;
    const float *output = results(self, self->what->output);
    double total = 0;
    for (uint64_t i = part.begin; i < part.end; i++)
        total += expf(input[i]);
    for (uint64_t i = part.begin; i < part.end; i++)
        expect(self, is_near(output[i], expf(input[i]) / total, 2 * self->tolerance), i);
}

typedef struct candidate {
    const float *keys; /* of its segment */
    uint64_t position;
} candidate;

static inline bool beats(uint64_t position, const candidate *other) {
    const float key = other->keys[position];
    const float other_key = other->keys[other->position];
    return key > other_key || (key == other_key && position < other->position);
}

static double count_better(void *user, chunk range) {
    uint64_t better = 0;
    for (uint64_t i = range.begin; i < range.end; i++)
        better += beats(i, user);
    return (double)better;
}

/* Each beats the next, and only those k - 1 beat the last. */
static void check_top(void *user, segment part) {
    checker *self = user;
    const uint64_t k = self->what->k;
    const uint64_t first = part.number * k;
    const float *output = results(self, self->what->output);
    const uint32_t *positions = results(self, self->what->second_output);
    candidate last = {.keys = (const float *)self->input + part.begin};
    for (uint64_t i = first; i < first + k; i++) {
        last.position = positions[i];
        const bool right = last.position < self->what->width &&
                           output[i] == last.keys[last.position] &&
                           (i == first || beats(positions[i - 1], &last));
        expect(self, right, i);
        if (!right)
            return;
    }
    expect(self, sum_over_chunks(self->what->width, count_better, &last) == (double)(k - 1), first);
}

static void check_unique(void *user, segment part) {
    checker *self = user;
    const uint32_t *output = results(self, self->what->output);
    expect(self, output[part.number] == self->keys[part.begin], part.number);
}

static void check_sum_by_key(void *user, segment part) {
    checker *self = user;
    const uint32_t *sums = results(self, self->what->output);
    const uint32_t *keys = results(self, self->what->second_output);
    uint32_t sum = 0;
    for (uint64_t i = part.begin; i < part.end; i++)
        sum += ((const uint32_t *)self->input)[i];
    expect(self, sums[part.number] == sum && keys[part.number] == self->keys[part.begin],
           part.number);
}

static void check_copies(void *user, segment part) {
    checker *self = user;
    const uint32_t *output = results(self, self->what->output);
    for (uint64_t i = part.begin; i < part.end; i++)
        expect(self, output[i] == ((const uint32_t *)self->input)[part.number], i);
}

static void check_lower_bounds(void *user, chunk range) {
    checker *self = user;
    const uint32_t *bounds = results(self, self->what->output);
    const uint64_t count = self->what->keys.count;
    for (uint64_t i = range.begin; i < range.end; i++) {
        const uint32_t wanted = ((const uint32_t *)self->input)[i];
        const uint32_t at = bounds[i];
        expect(self,
               at <= count && (at == 0 || self->keys[at - 1] < wanted) &&
                   (at == count || wanted <= self->keys[at]),
               i);
    }
}

void check_grouped(checker *self) {
    static void (*const by_segment[])(void *user,
                                      segment part) = {[OP_SORT_SEGMENTS] = check_sorted,
                                                       [OP_SCAN_SEGMENTS] = check_running_sums,
                                                       [OP_SOFTMAX_SEGMENTS] = check_softmax,
                                                       [OP_TOP_K] = check_top,
                                                       [OP_UNIQUE] = check_unique,
                                                       [OP_SUMS_BY_KEY] = check_sum_by_key,
                                                       [OP_EXPAND] = check_copies};
    const task *what = self->what;
    if (what->found.count)
        expect(self, *(const uint32_t *)results(self, what->found) == what->segments,
               what->input.count);
    if (what->op == OP_COLUMN_SUMS || what->op == OP_SCATTER_ADD)
        check_cells(self);
    else if (what->op == OP_SEARCH)
        for_each_chunk(what->input.count, check_lower_bounds, self);
    else
        for_each_segment(what, self->indices, by_segment[what->op], self);
}
