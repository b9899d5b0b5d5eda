/* Solves A x = b by conjugate gradients, where A is the Poisson matrix of a square grid in CSR
 * form. Each step is written as plain members, which the merger fuses. The device tests for
 * convergence itself, so the host only looks between batches of steps. */
#include "example.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 64,
    ROWS = SIDE * SIDE,
    MAX_ENTRIES = 5 * ROWS,
    STEPS_PER_BATCH = 25,
    MAX_BATCHES = 40
};
static const float TOLERANCE = 1e-4F; /* of the residual's norm, relative to that of b */

typedef struct progress {
    uint32_t live_rows; /* the count of every member: ROWS, and 0 once the residual is small */
    uint32_t steps;
    float rr; /* r . r */
    float small_rr;
} progress;

/* All that outlives a batch. */
typedef struct state {
    uint32_t row_starts[ROWS + 4]; /* ROWS + 1, padded to keep the next array aligned */
    uint32_t columns[MAX_ENTRIES];
    float entries[MAX_ENTRIES];
    float x[ROWS], r[ROWS], p[ROWS]; /* the solution, the residual and the search direction */
    progress progress;
} state;

static vkp_view add_dot(vkp_merger *merger, vkp_view a, vkp_view b, vkp_view count) {
    vkp_reduce_desc dot = {.input = a,
                           .output = temporary(merger, VKP_F32, 1),
                           .fusion = {.map = "x * y", .operands = {{"y", b}}},
                           .count = count};
    check(vkp_merger_add_reduce(merger, &dot));
    return dot.output;
}

/* x becomes the expression, in x, y and the scalar k. */
static void add_update(vkp_merger *merger, const char *expression, vkp_view x, vkp_view y,
                       vkp_view k, vkp_view count) {
    vkp_map_desc update = {
        .input = x,
        .output = x,
        .fusion = {.map = expression, .operands = {{"y", y}}, .values = {{"k", vkp_value_from(k)}}},
        .count = count};
    check(vkp_merger_add_map(merger, &update));
}

/* After convergence the count is 0, so no member does any work, and nothing divides 0 by 0. */
static void add_step(vkp_merger *merger, const vkp_buffer *buffer) {
    vkp_view x = FIELD(buffer, x, VKP_F32);
    vkp_view r = FIELD(buffer, r, VKP_F32);
    vkp_view p = FIELD(buffer, p, VKP_F32);
    vkp_view rr = FIELD(buffer, progress.rr, VKP_F32);
    vkp_view live_rows = FIELD(buffer, progress.live_rows, VKP_U32);
    vkp_view ap = temporary(merger, VKP_F32, ROWS);
    vkp_view alpha = temporary(merger, VKP_F32, 1);
    vkp_view beta = temporary(merger, VKP_F32, 1);

    vkp_kernel_desc product = {.name = "A p",
                               .views = {{"ap", ap, VKP_WRITE},
                                         {"p", p, VKP_READ},
                                         {"starts", FIELD(buffer, row_starts, VKP_U32), VKP_READ},
                                         {"columns", FIELD(buffer, columns, VKP_U32), VKP_READ},
                                         {"entries", FIELD(buffer, entries, VKP_F32), VKP_READ}},
                               .body = "float sum = 0.0;\n"
                                       "for (uint k = starts[i]; k < starts[i + 1]; k++)\n"
                                       "    sum += entries[k] * p[columns[k]];\n"
                                       "ap[i] = sum;",
                               .count = live_rows};
    check(vkp_merger_add_kernel(merger, &product));

    vkp_kernel_desc step_length = {.name = "step length",
                                   .views = {{"alpha", alpha, VKP_WRITE},
                                             {"rr", rr, VKP_READ},
                                             {"pap", add_dot(merger, p, ap, live_rows), VKP_READ}},
                                   .body = "alpha[0] = rr[0] / pap[0];",
                                   .count = live_rows};
    check(vkp_merger_add_kernel(merger, &step_length));
    add_update(merger, "x + k * y", x, p, alpha, live_rows);
    add_update(merger, "x - k * y", r, ap, alpha, live_rows);

    /* A member may not write its own count, so this one tests it. */
    vkp_kernel_desc test = {
        .name = "convergence test",
        .views = {{"beta", beta, VKP_WRITE},
                  {"rr", rr, VKP_READ_WRITE},
                  {"next_rr", add_dot(merger, r, r, live_rows), VKP_READ},
                  {"small_rr", FIELD(buffer, progress.small_rr, VKP_F32), VKP_READ},
                  {"steps", FIELD(buffer, progress.steps, VKP_U32), VKP_READ_WRITE},
                  {"live_rows", live_rows, VKP_READ_WRITE}},
        .body = "if (live_rows[0] == 0) return;\n"
                "beta[0] = next_rr[0] / rr[0];\n"
                "rr[0] = next_rr[0];\n"
                "steps[0]++;\n"
                "if (rr[0] <= small_rr[0]) live_rows[0] = 0;"};
    check(vkp_merger_add_kernel(merger, &test));
    add_update(merger, "y + k * x", p, r, beta, live_rows);
}

/* x starts at 0, so r and p start as b. */
static void set_up(state *start) {
    uint32_t used = 0;
    for (int row = 0; row < ROWS; row++) {
        int columns[] = {row - SIDE, row % SIDE > 0 ? row - 1 : -1, row,
                         row % SIDE < SIDE - 1 ? row + 1 : -1, row + SIDE};
        for (size_t k = 0; k < sizeof columns / sizeof *columns; k++) {
            if (columns[k] < 0 || columns[k] >= ROWS)
                continue;
            start->columns[used] = (uint32_t)columns[k];
            start->entries[used++] = columns[k] == row ? 4.0F : -1.0F;
        }
        start->row_starts[row + 1] = used;
        start->r[row] = start->p[row] = (float)random_below(2001) / 1000 - 1;
        start->progress.rr += start->r[row] * start->r[row];
    }
    start->progress.small_rr = TOLERANCE * TOLERANCE * start->progress.rr;
    start->progress.live_rows = ROWS;
}

/* Returns the device time in microseconds, and prints it. */
static double solve(vkp_context *context, bool separate, const state *start, state *end) {
    vkp_buffer *buffer = create_buffer(context, start, sizeof *start);
    vkp_merger *batch = NULL;
    check(vkp_merger_create(context, &(vkp_merger_desc){.separate = separate}, &batch));
    for (int step = 0; step < STEPS_PER_BATCH; step++)
        add_step(batch, buffer);
    /* Drivers finish compiling in the first run, so the timed ones start over after it. */
    check(vkp_merger_run(batch));
    check(vkp_buffer_upload(buffer, 0, start, sizeof *start));

    double total_time = 0;
    progress now = start->progress;
    for (int batches = 0; now.live_rows > 0; batches++) {
        require(batches < MAX_BATCHES, "the solver does not converge");
        double batch_time = 0;
        check(vkp_merger_time(batch, 1, 1, &batch_time));
        total_time += batch_time;
        check(vkp_buffer_download(buffer, offsetof(state, progress), &now, sizeof now));
    }
    check(vkp_buffer_download(buffer, 0, end, sizeof *end));

    vkp_merger_info info;
    check(vkp_merger_get_info(batch, &info));
    printf("%-9s %u members in %3u dispatches a batch, %9.1f us in all\n",
           separate ? "separate:" : "fused:", info.members, info.dispatches, total_time);
    vkp_merger_destroy(batch);
    vkp_buffer_destroy(buffer);
    return total_time;
}

/* |b - A x| / |b|, computed afresh in doubles. */
static double relative_residual(const state *start, const float *x) {
    double rr = 0;
    for (int row = 0; row < ROWS; row++) {
        double r = start->r[row];
        for (uint32_t k = start->row_starts[row]; k < start->row_starts[row + 1]; k++)
            r -= (double)start->entries[k] * x[start->columns[k]];
        rr += r * r;
    }
    return sqrt(rr / start->progress.rr);
}

int main(void) {
    vkp_context *context = NULL;
    check(vkp_context_create(NULL, &context));
    state *start = allocate(1, sizeof *start);
    state *fused = allocate(1, sizeof *fused);
    state *separate = allocate(1, sizeof *separate);
    set_up(start);

    double fused_time = solve(context, false, start, fused);
    double separate_time = solve(context, true, start, separate);
    printf("separate / fused = %.2f\n", separate_time / fused_time);

    double residual = relative_residual(start, fused->x);
    printf("%s: %d unknowns, relative residual %.2e after %u steps\n",
           vkp_context_device(context)->name, ROWS, residual, fused->progress.steps);
    /* Rounding lets the true residual drift from the one that the solver updates. */
    require(residual < 2 * TOLERANCE, "the solution is wrong");
    require(memcmp((const char *)fused, (const char *)separate, sizeof *fused) == 0,
            "fused and separate runs differ");

    vkp_context_destroy(context);
    free(start);
    free(fused);
    free(separate);
    return EXIT_SUCCESS;
}
