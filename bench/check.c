#include "check.h"

#include "checker.h"
#include "host_solver.h"
#include "segment_walk.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Rounding errors add up over the solver's steps. One step more or less changes its residual's
 * squared norm by a factor of about 4. */
#define SOLVER_TOLERANCE_FACTOR 10

static inline number load(const unsigned char *first, const span *elements, uint64_t i) {
    const void *element = first + i * elements->stride;
    number loaded = {.position = i};
    switch (elements->type) {
    case VKP_U8:
        loaded.integer = *(const uint8_t *)element;
        break;
    case VKP_U16:
        loaded.integer = *(const uint16_t *)element;
        break;
    case VKP_U32:
        loaded.integer = *(const uint32_t *)element;
        break;
    case VKP_F16: /* the dataset's are all in [0.5, 1) */
        loaded.real = 0.5 + (*(const uint16_t *)element & 0x3FF) / 2048.0;
        break;
    case VKP_BF16: { /* the dataset's are all normal and positive */
        const int bits = *(const uint16_t *)element;
        loaded.real = ldexp(0x80 | (bits & 0x7F), (bits >> 7) - 134);
        break;
    }
    case VKP_F32:
        loaded.real = *(const float *)element;
        break;
    case VKP_F64:
        loaded.real = *(const double *)element;
        break;
    default:
        loaded.integer = *(const uint64_t *)element;
    }
    return loaded;
}

static inline number input_at(const checker *self, uint64_t i) {
    return load(self->input, &self->what->input, i);
}

static inline number output_at(const checker *self, uint64_t i) {
    return load(self->outputs + self->what->output.offset, &self->what->output, i);
}

static inline number second_output(const checker *self) {
    const span *second = &self->what->second_output;
    return load(self->outputs + second->offset, second, 0);
}

static inline void expect_output(checker *self, uint64_t i, number expected, double tolerance) {
    const number got = output_at(self, i);
    if (self->what->output.type == VKP_U32)
        expected.integer &= UINT32_MAX;
    expect(self, got.integer == expected.integer && is_near(got.real, expected.real, tolerance), i);
}

static inline number combine(operation op, number a, number b) {
    switch (op) {
    case OP_MIN:
    case OP_ARGMIN:
        return b.integer < a.integer || b.real < a.real ? b : a;
    case OP_MAX:
        return b.integer > a.integer || b.real > a.real ? b : a;
    case OP_COMMUTATIVE:
        return (number){.integer = a.integer + b.integer + 2 * a.integer * b.integer};
    case OP_NON_COMMUTATIVE:
        return (number){.integer = b.integer + (b.integer & 1 ? 0 - a.integer : a.integer)};
    default:
        return (number){.integer = a.integer + b.integer, .real = a.real + b.real};
    }
}

/* Doubling is exact, so this rounds once, whether or not the device fuses it with the addition. */
static inline float update_at(const checker *self, uint64_t i) {
    return 2 * (float)input_at(self, i).real + self->second_input[i];
}

/* What a select stores if it keeps element i. */
static inline number selected_at(const checker *self, uint64_t i) {
    if (self->what->op != OP_QUERY)
        return input_at(self, i);
    return (number){.real = (float)input_at(self, i).real * self->second_input[i]};
}

static inline number term_at(const checker *self, uint64_t i) {
    number term = input_at(self, i);
    switch (self->what->op) {
    case OP_BIT_TOTAL:
        term.integer = (uint64_t)__builtin_popcountll(term.integer);
        break;
    case OP_SELECT:
        term.integer &= 1;
        break;
    case OP_UPDATE_AND_NORM:
    case OP_NORM_OF_UPDATE:
        term.real = (double)update_at(self, i) * update_at(self, i);
        break;
    case OP_QUERY:
        term.integer = selected_at(self, i).real > QUERY_THRESHOLD;
        term.real = term.integer ? selected_at(self, i).real : 0;
        break;
    case OP_STATISTICS: /* the one that no other operation computes */
        term.real *= term.real;
        break;
    case OP_SOFTMAX: /* subtracting the maximum would not change the quotients */
        term.real = exp(term.real);
        break;
    default:
        break;
    }
    return term;
}

/* The range must not be empty. */
static number fold(const checker *self, uint64_t begin, uint64_t end) {
    number result = term_at(self, begin);
    for (uint64_t i = begin + 1; i < end; i++)
        result = combine(self->what->op, result, term_at(self, i));
    return result;
}

static void fold_chunk(void *user, chunk range) {
    checker *self = user;
    self->before[range.index] = fold(self, range.begin, range.end);
    self->used[range.index] = true;
}

/* Returns the fold of the whole input, and fills before. */
static number fold_all(checker *self) {
    for_each_chunk(self->what->input.count, fold_chunk, self);
    number total = self->before[0];
    self->before[0] = (number){0};
    for (uint32_t i = 1; i < MAX_CHUNKS && self->used[i]; i++) {
        const number own = self->before[i];
        self->before[i] = total;
        total = combine(self->what->op, total, own);
    }
    return total;
}

static void check_segment_sum(void *user, segment part) {
    expect_output(user, part.number, fold(user, part.begin, part.end), 0);
}

static void check_gather(void *user, chunk range) {
    checker *self = user;
    const uint64_t words = self->what->input.stride / sizeof(uint32_t);
    const uint32_t *table = (const uint32_t *)self->input;
    const uint32_t *output = (const uint32_t *)(self->outputs + self->what->output.offset);
    for (uint64_t i = range.begin; i < range.end; i++)
        for (uint64_t word = 0; word < words; word++)
            expect(self, output[i * words + word] == table[self->indices[i] * words + word], i);
}

static void check_scan(void *user, chunk range) {
    checker *self = user;
    number running = self->before[range.index];
    for (uint64_t i = range.begin; i < range.end; i++) {
        running = combine(OP_SUM, running, term_at(self, i));
        const number scaled = {.integer = running.integer, .real = running.real * self->scale};
        expect_output(self, i, scaled, SCAN_TOLERANCE_FACTOR * self->tolerance);
    }
}

static void check_select(void *user, chunk range) {
    checker *self = user;
    uint64_t kept = self->before[range.index].integer;
    for (uint64_t i = range.begin; i < range.end; i++)
        if (term_at(self, i).integer)
            expect_output(self, kept++, selected_at(self, i), 0);
}

/* Keys that rise, and whose hashes add up to those of the input, are the sorted input. */
static void check_sorted_keys(void *user, chunk range) {
    checker *self = user;
    uint64_t balance = 0;
    for (uint64_t i = range.begin; i < range.end; i++) {
        const uint64_t key = output_at(self, i).integer;
        expect(self, i == 0 || output_at(self, i - 1).integer <= key, i);
        balance += random_at(key) - random_at(input_at(self, i).integer);
    }
    self->key_balance += balance;
}

/* Each value is its key's first position. So pairs that rise strictly, and that all occur in the
 * input, are its stable sort. */
static void check_sorted_pairs(void *user, chunk range) {
    checker *self = user;
    const uint32_t *input = (const uint32_t *)self->input;
    const uint32_t *keys = (const uint32_t *)(self->outputs + self->what->output.offset);
    const uint32_t *values = (const uint32_t *)(self->outputs + self->what->second_output.offset);
    for (uint64_t i = range.begin; i < range.end; i++) {
        const bool rises = i == 0 || keys[i - 1] < keys[i] ||
                           (keys[i - 1] == keys[i] && values[i - 1] < values[i]);
        expect(self, rises && values[i] < self->what->input.count && input[values[i]] == keys[i],
               i);
    }
}

static void count_bins(void *user, chunk range) {
    checker *self = user;
    uint64_t bins[HISTOGRAM_BINS] = {0};
    for (uint64_t i = range.begin; i < range.end; i++)
        bins[self->indices[i]]++;
    for (uint32_t bin = 0; bin < HISTOGRAM_BINS; bin++)
        self->bins[bin] += bins[bin];
}

static void check_ordered_sum(checker *self) {
    float sum = 0;
    for (uint64_t i = 0; i < self->what->input.count; i++)
        sum += (float)input_at(self, i).real;
    expect_output(self, 0, (number){.real = sum}, 0);
}

static void check_reduction(checker *self) {
    const number total = fold_all(self);
    expect_output(self, 0, total, self->what->op == OP_SUM ? self->tolerance : 0);
    if (self->what->op == OP_ARGMIN)
        expect(self, second_output(self).integer == total.position, 0);
}

static void check_update(void *user, chunk range) {
    checker *self = user;
    for (uint64_t i = range.begin; i < range.end; i++)
        expect_output(self, i, (number){.real = update_at(self, i)}, 0);
}

static void check_statistics(checker *self) {
    static const operation folds[STATISTIC_COUNT] = {[STATISTIC_SUM] = OP_SUM,
                                                     [STATISTIC_MIN] = OP_MIN,
                                                     [STATISTIC_MAX] = OP_MAX,
                                                     [STATISTIC_SQUARES] = OP_STATISTICS};
    const task *whole = self->what;
    task part = *whole;
    self->what = &part;
    for (uint32_t i = 0; i < STATISTIC_COUNT; i++) {
        part.op = folds[i];
        const bool is_exact = part.op == OP_MIN || part.op == OP_MAX;
        expect_output(self, i, fold_all(self), is_exact ? 0 : self->tolerance);
    }
    self->what = whole;
}

/* The error is absolute, since the elements are about 1 and some may be near 0 by chance. */
static void check_solution(void *user, chunk range) {
    checker *self = user;
    for (uint64_t i = range.begin; i < range.end; i++)
        expect(self,
               fabs(output_at(self, i).real - self->solution[i]) <=
                   SOLVER_TOLERANCE_FACTOR * self->tolerance,
               i);
}

static void check_scores(void *user, chunk range) {
    checker *self = user;
    for (uint64_t i = range.begin; i < range.end; i++) {
        const double score = (input_at(self, i).real - self->mean) * self->scale;
        expect(self,
               fabs(output_at(self, i).real - score) <= SOLVER_TOLERANCE_FACTOR * self->tolerance,
               i);
    }
}

static void check_standardized(checker *self) {
    const uint64_t count = self->what->input.count;
    self->mean = fold_all(self).real / (double)count;
    const double mean_square = squared_norm((const float *)self->input, count) / (double)count;
    self->scale = 1 / sqrt(mean_square - self->mean * self->mean);
    for_each_chunk(count, check_scores, self);
}

static void check_solver(checker *self) {
    const uint64_t count = self->what->input.count;
    double rr = 0;
    float *solution = solve_on_host(self->second_input, (const float *)self->input, count, &rr);
    self->solution = solution;
    for_each_chunk(count, check_solution, self);
    free(solution);
    expect(self, is_near(second_output(self).real, rr, SOLVER_TOLERANCE_FACTOR * self->tolerance),
           count);
}

static void check_task(checker *self) {
    const uint64_t count = self->what->input.count;
    switch (self->what->op) {
    case OP_ACCUMULATE:
        (self->is_float ? check_ordered_sum : check_reduction)(self);
        break;
    case OP_SUMS_BY_WIDTH:
    case OP_SUMS_BY_OFFSETS:
        for_each_segment(self->what, self->indices, check_segment_sum, self);
        break;
    case OP_GATHER:
        for_each_chunk(count, check_gather, self);
        break;
    case OP_SCAN:
    case OP_SOFTMAX: {
        const number total = fold_all(self);
        self->scale = self->what->op == OP_SOFTMAX ? 1 / total.real : 1;
        for_each_chunk(count, check_scan, self);
        break;
    }
    case OP_SELECT:
        expect(self, second_output(self).integer == fold_all(self).integer, count);
        for_each_chunk(count, check_select, self);
        break;
    case OP_SORT_KEYS:
        for_each_chunk(count, check_sorted_keys, self);
        expect(self, self->key_balance == 0, count);
        break;
    case OP_SORT_PAIRS:
        for_each_chunk(count, check_sorted_pairs, self);
        break;
    case OP_HISTOGRAM:
        for_each_chunk(count, count_bins, self);
        for (uint32_t bin = 0; bin < HISTOGRAM_BINS; bin++)
            expect_output(self, bin, (number){.integer = self->bins[bin]}, 0);
        break;
    case OP_MAP:
    case OP_KERNEL:
        for_each_chunk(count, check_update, self);
        break;
    case OP_UPDATE_AND_NORM:
        for_each_chunk(count, check_update, self);
        expect(self, is_near(second_output(self).real, fold_all(self).real, self->tolerance),
               count);
        break;
    case OP_NORM_OF_UPDATE:
        expect_output(self, 0, fold_all(self), self->tolerance);
        break;
    case OP_STANDARDIZE:
        check_standardized(self);
        break;
    case OP_QUERY:
        expect(self, is_near(second_output(self).real, fold_all(self).real, self->tolerance),
               count);
        for_each_chunk(count, check_select, self);
        break;
    case OP_STATISTICS:
        check_statistics(self);
        break;
    case OP_SOLVER:
        check_solver(self);
        break;
    default:
        check_reduction(self);
    }
}

failure check_job(const contender *who, void *job, const workload *work, double tolerance,
                  host_array *buffer) {
    static char message[96];
    host_array_resize(buffer, work->output_size);
    TRY(who->fetch(job, buffer->bytes));
    const host_array *arrays = work->data->arrays;
    for (uint32_t i = 0; i < work->task_count; i++) {
        const task *what = &work->tasks[i];
        checker self = {.what = what,
                        .input = arrays[what->from].bytes + what->input.offset,
                        .second_input =
                            (const float *)(arrays[what->from].bytes + what->second_input.offset),
                        .indices = (const uint32_t *)arrays[SOURCE_INDICES].bytes,
                        .keys = (const uint32_t *)arrays[SOURCE_SHAPED].bytes,
                        .outputs = buffer->bytes,
                        .tolerance = tolerance,
                        .is_float = vkp_type_is_float(what->input.type),
                        .mismatch = NO_MISMATCH};
        (is_grouped(what->op) ? check_grouped : check_task)(&self);
        if (self.mismatch != NO_MISMATCH) {
            snprintf(message, sizeof message, "WRONG at position %" PRIu64 " of member %" PRIu32,
                     (uint64_t)self.mismatch, i);
            return message;
        }
    }
    return NULL;
}
