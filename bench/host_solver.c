#include "host_solver.h"

#include "host.h"
#include "workload.h"

typedef struct solver {
    float *x;
    float *r;
    float *p;
    uint64_t count;
    float factor;
} solver;

static double sum_squares(void *user, chunk range) {
    const float *values = user;
    double sum = 0;
    for (uint64_t i = range.begin; i < range.end; i++)
        sum += (double)values[i] * values[i];
    return sum;
}

double squared_norm(const float *values, uint64_t count) {
    return sum_over_chunks(count, sum_squares, (void *)values);
}

static float q_at(const solver *self, uint64_t i) {
    const float *p = self->p;
    return 2.5F * p[i] - (i > 0 ? p[i - 1] : 0) - (i + 1 < self->count ? p[i + 1] : 0);
}

static double sum_pq(void *user, chunk range) {
    const solver *self = user;
    double sum = 0;
    for (uint64_t i = range.begin; i < range.end; i++)
        sum += (double)self->p[i] * q_at(self, i);
    return sum;
}

static void move_x_and_r(void *user, chunk range) {
    const solver *self = user;
    for (uint64_t i = range.begin; i < range.end; i++) {
        self->x[i] += self->factor * self->p[i];
        self->r[i] -= self->factor * q_at(self, i);
    }
}

static void turn_p(void *user, chunk range) {
    const solver *self = user;
    for (uint64_t i = range.begin; i < range.end; i++)
        self->p[i] = self->r[i] + self->factor * self->p[i];
}

float *solve_on_host(const float *guess, const float *residual, uint64_t count, double *rr) {
    const uint64_t size = count * sizeof(float);
    float *vectors = reallocate_or_exit(NULL, 3 * size);
    prefer_large_pages(vectors, 3 * size);
    solver self = {.x = vectors, .r = vectors + count, .p = vectors + 2 * count, .count = count};
    copy_in_parallel(self.x, guess, size);
    copy_in_parallel(self.r, residual, size);
    copy_in_parallel(self.p, residual, size);
    *rr = squared_norm(self.r, count);
    for (uint32_t step = 0; step < SOLVER_STEPS; step++) {
        const double old_rr = *rr;
        self.factor = (float)(old_rr / sum_over_chunks(count, sum_pq, &self));
        for_each_chunk(count, move_x_and_r, &self);
        *rr = squared_norm(self.r, count);
        self.factor = (float)(*rr / old_rr);
        for_each_chunk(count, turn_p, &self);
    }
    return vectors;
}
