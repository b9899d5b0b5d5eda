/* Heat spreading through the wall of a pipe, unrolled to a grid: heaters along the top edge, an
 * insulated bottom edge, and left joined to right. Each time step is four kernels of different
 * sizes. They write different memory, so the merger runs them in one dispatch.
 *
 * Usage: heat [picture.ppm] */
#include "example.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 96,
    HEIGHT = 48,
    CELLS = WIDTH * HEIGHT,
    INNER_ROWS = HEIGHT - 2,
    HEATER_WIDTH = 16,
    STEPS_PER_RUN = 50, /* even, so that a run ends in the grid where it started */
    RUNS = 12
};
static const float RATE = 0.2F;

/* The net heat that flows into a cell of the view named now. */
static const char INFLOW[] =
    "#define INFLOW(row, column) (now[(row) - width + (column)] + now[(row) + width + (column)] "
    "+ now[(row) + ((column) + 1) % width] + now[(row) + ((column) + width - 1) % width] "
    "- 4.0 * now[(row) + (column)])\n";

static vkp_view rows(vkp_view grid, uint64_t first, uint64_t count) {
    return vkp_view_slice(grid, first * WIDTH, count * WIDTH);
}

static void add_step(vkp_merger *merger, vkp_view now, vkp_view next, vkp_view row_residuals) {
    vkp_kernel_desc kernels[] = {
        {.name = "interior",
         .views = {{"next", rows(next, 1, INNER_ROWS), VKP_WRITE}, {"now", now, VKP_READ}},
         .values = {{"width", vkp_i32(WIDTH)}, {"rate", vkp_f32(RATE)}},
         .helpers = INFLOW,
         .body = "int column = int(i) % width, row = int(i) - column + width;\n"
                 "next[i] = now[row + column] + rate * INFLOW(row, column);"},
        {.name = "heaters",
         .views = {{"edge", rows(next, 0, 1), VKP_WRITE}},
         .values = {{"heater_width", vkp_i32(HEATER_WIDTH)}},
         .body = "edge[i] = int(i) / heater_width % 3 == 1 ? 1.0 : 0.0;"},
        {.name = "insulation",
         .views = {{"edge", rows(next, HEIGHT - 1, 1), VKP_WRITE},
                   {"inside", rows(now, HEIGHT - 2, 1), VKP_READ}},
         .body = "edge[i] = inside[i];"},
        {.name = "residual",
         .per_workgroup = true, /* one for each row */
         .size = INNER_ROWS,
         .views = {{"residuals", row_residuals, VKP_WRITE}, {"now", now, VKP_READ}},
         .values = {{"width", vkp_i32(WIDTH)}},
         .helpers = INFLOW,
         .body = "int row = (int(i) + 1) * width;\n"
                 "float sum = 0.0;\n"
                 "for (int column = int(lane); column < width; column += int(VKP_WORKGROUP_SIZE))\n"
                 "    sum += abs(INFLOW(row, column));\n"
                 "sum = vkp_workgroup_sum(sum);\n"
                 "if (lane == 0) residuals[i] = sum;"}};
    for (size_t k = 0; k < sizeof kernels / sizeof *kernels; k++)
        check(vkp_merger_add_kernel(merger, &kernels[k]));
}

/* All that the solver keeps on the device. */
typedef struct state {
    float grids[2][CELLS];
    float row_residuals[INNER_ROWS];
    float residual; /* of the grid before the last step */
} state;

static void add_run(vkp_merger *merger, vkp_view floats) {
    vkp_view grids[] = {rows(floats, 0, HEIGHT), rows(floats, HEIGHT, HEIGHT)};
    vkp_view row_residuals =
        vkp_view_slice(floats, offsetof(state, row_residuals) / sizeof(float), INNER_ROWS);
    vkp_view residual = vkp_view_slice(floats, offsetof(state, residual) / sizeof(float), 1);
    for (int step = 0; step < STEPS_PER_RUN; step++)
        add_step(merger, grids[step % 2], grids[1 - step % 2], row_residuals);
    vkp_reduce_desc total = {.input = row_residuals, .output = residual};
    check(vkp_merger_add_reduce(merger, &total));
}

/* The same step in plain C. Returns the residual. */
static double step_on_host(const float *now, float *next) {
    double residual = 0;
    for (int column = 0; column < WIDTH; column++) {
        next[column] = column / HEATER_WIDTH % 3 == 1 ? 1.0F : 0.0F;
        next[CELLS - WIDTH + column] = now[CELLS - 2 * WIDTH + column];
        for (int row = WIDTH; row < CELLS - WIDTH; row += WIDTH) {
            float inflow = now[row - WIDTH + column] + now[row + WIDTH + column] +
                           now[row + (column + 1) % WIDTH] +
                           now[row + (column + WIDTH - 1) % WIDTH] - 4 * now[row + column];
            next[row + column] = now[row + column] + RATE * inflow;
            residual += fabsf(inflow);
        }
    }
    return residual;
}

static void verify(const state *result) {
    state *host = allocate(1, sizeof *host);
    double residual = 0;
    for (int step = 0; step < RUNS * STEPS_PER_RUN; step++)
        residual = step_on_host(host->grids[step % 2], host->grids[1 - step % 2]);
    for (int i = 0; i < CELLS; i++)
        require(fabsf(result->grids[0][i] - host->grids[0][i]) < 1e-4F, "a temperature is wrong");
    require(fabs(result->residual / residual - 1) < 1e-3, "the residual is wrong");
    free(host);
}

/* From black through red and yellow to white. */
static void write_temperatures(const char *path, const float *grid) {
    float *pixels = allocate(3 * CELLS, sizeof *pixels);
    for (int i = 0; i < CELLS; i++)
        for (int channel = 0; channel < 3; channel++)
            pixels[3 * i + channel] = 3 * sqrtf(grid[i]) - (float)channel;
    write_picture(path, WIDTH, HEIGHT, pixels);
    free(pixels);
}

int main(int argc, char **argv) {
    vkp_context *context = NULL;
    check(vkp_context_create(NULL, &context));
    state *result = allocate(1, sizeof *result);
    vkp_buffer *buffer = create_buffer(context, result, sizeof *result); /* all cold */

    vkp_merger *merged = NULL;
    check(vkp_merger_create(context, NULL, &merged));
    add_run(merged, vkp_buffer_view(buffer, VKP_F32));
    for (int run = 0; run < RUNS; run++)
        check(vkp_merger_run(merged));
    check(vkp_buffer_download(buffer, 0, result, sizeof *result));

    vkp_merger_info info;
    check(vkp_merger_get_info(merged, &info));
    require(info.dispatches == STEPS_PER_RUN + 1, "a step took more than one dispatch");
    verify(result);
    const char *path = argc > 1 ? argv[1] : "heat.ppm";
    write_temperatures(path, result->grids[0]);
    printf("%s: residual %.4f after %d steps; wrote %s\n", vkp_context_device(context)->name,
           result->residual, RUNS * STEPS_PER_RUN, path);

    compare_times(context, merged);

    vkp_merger_destroy(merged);
    vkp_buffer_destroy(buffer);
    vkp_context_destroy(context);
    free(result);
    return EXIT_SUCCESS;
}
