#include "pipelines.h"

/* The views are those that workload.h describes for the operation. */
typedef struct pipeline {
    our_job *job;
    vkp_merger *merger;
    vkp_view input;
    vkp_view second_input;
    vkp_view output;
    vkp_view second_output;
} pipeline;

static failure make_temporary(const pipeline *self, uint64_t count, vkp_view *view) {
    return library_failure(vkp_merger_temporary(self->merger, VKP_F32, count, view));
}

static vkp_view element(vkp_view view, uint64_t position) {
    return vkp_view_slice(view, position, 1);
}

static failure add_map(const pipeline *self, vkp_view output) {
    ADD(map, .input = self->input, .output = output,
        .fusion = {.map = "2.0 * x + b", .operands = {{"b", self->second_input}}});
    return NULL;
}

static failure add_kernel(const pipeline *self) {
    ADD(kernel, .body = "c[i] = 2.0 * a[i] + b[i];",
        .views = {{"c", self->output, VKP_WRITE},
                  {"a", self->input, VKP_READ},
                  {"b", self->second_input, VKP_READ}});
    return NULL;
}

static failure add_update_and_norm(const pipeline *self, vkp_view updated, vkp_view norm) {
    TRY(add_map(self, updated));
    ADD(reduce, .input = updated, .fusion.map = "x * x", .output = norm);
    return NULL;
}

static failure add_norm_of_update(const pipeline *self) {
    vkp_view updated;
    TRY(make_temporary(self, self->input.count, &updated));
    return add_update_and_norm(self, updated, self->output);
}

static failure add_standardize(const pipeline *self) {
    vkp_view sum;
    vkp_view squares;
    vkp_view scale;
    TRY(make_temporary(self, 1, &sum));
    TRY(make_temporary(self, 1, &squares));
    TRY(make_temporary(self, 1, &scale));
    const vkp_named_value length = {"length", vkp_f32((float)self->input.count)};
    const vkp_named_value total = {"total", vkp_value_from(sum)};
    ADD(reduce, .input = self->input, .output = sum);
    ADD(reduce, .input = self->input, .output = squares,
        .fusion = {.map = "(x - total / length) * (x - total / length)",
                   .values = {total, length}});
    ADD(map, .input = squares, .output = scale,
        .fusion = {.map = "inversesqrt(x / length)", .values = {length}});
    ADD(map, .input = self->input, .output = self->output,
        .fusion = {.map = "(x - total / length) * scale",
                   .values = {total, length, {"scale", vkp_value_from(scale)}}});
    return NULL;
}

static failure add_query(const pipeline *self) {
    vkp_view products;
    vkp_view kept;
    TRY(make_temporary(self, self->input.count, &products));
    TRY(library_failure(vkp_merger_temporary(self->merger, VKP_U32, 1, &kept)));
    ADD(map, .input = self->input, .output = products,
        .fusion = {.map = "x * b", .operands = {{"b", self->second_input}}});
    ADD(select, .input = products, .where = "x > least",
        .fusion.values = {{"least", vkp_f32(QUERY_THRESHOLD)}}, .output = self->output,
        .selected = kept);
    ADD(reduce, .input = self->output, .count = kept, .output = self->second_output);
    return NULL;
}

static failure add_statistics(const pipeline *self) {
    ADD(reduce, .input = self->input, .output = element(self->output, STATISTIC_SUM));
    ADD(reduce, .input = self->input, .op = VKP_OP_MIN,
        .output = element(self->output, STATISTIC_MIN));
    ADD(reduce, .input = self->input, .op = VKP_OP_MAX,
        .output = element(self->output, STATISTIC_MAX));
    ADD(reduce, .input = self->input, .fusion.map = "x * x",
        .output = element(self->output, STATISTIC_SQUARES));
    return NULL;
}

static failure add_softmax(const pipeline *self) {
    vkp_view top;
    vkp_view total;
    TRY(make_temporary(self, 1, &top));
    TRY(make_temporary(self, 1, &total));
    ADD(reduce, .input = self->input, .op = VKP_OP_MAX, .output = top);
    ADD(reduce, .input = self->input, .output = total,
        .fusion = {.map = "exp(x - top)", .values = {{"top", vkp_value_from(top)}}});
    ADD(scan, .input = self->input, .output = self->output,
        .fusion = {.map = "exp(x - top) / total",
                   .values = {{"top", vkp_value_from(top)}, {"total", vkp_value_from(total)}}});
    return NULL;
}

/* The solution, the residual, the direction, and the residual's dot product with itself. */
typedef struct solver_state {
    vkp_view x;
    vkp_view r;
    vkp_view p;
    vkp_view rr;
} solver_state;

/* Each of the solver's three maps moves a vector along a direction, by a quotient of scalars. */
static failure add_move(const pipeline *self, const char *map, vkp_view output, vkp_view start,
                        vkp_view direction, vkp_view numerator, vkp_view denominator) {
    ADD(map, .input = start, .output = output,
        .fusion = {.map = map,
                   .operands = {{"direction", direction}},
                   .values = {{"numerator", vkp_value_from(numerator)},
                              {"denominator", vkp_value_from(denominator)}}});
    return NULL;
}

static failure add_solver_step(const pipeline *self, const solver_state *old,
                               const solver_state *next, vkp_view q, vkp_view pq) {
    const char *const forwards = "x + numerator / denominator * direction";
    const char *const backwards = "x - numerator / denominator * direction";
    ADD(kernel, .views = {{"q", q, VKP_WRITE}, {"p", old->p, VKP_READ}},
        .body = "q[i] = 2.5 * p[i] - (i > 0 ? p[i - 1] : 0.0) - (i + 1 < n ? p[i + 1] : 0.0);");
    ADD(reduce, .input = old->p, .fusion = {.map = "x * q", .operands = {{"q", q}}}, .output = pq);
    TRY(add_move(self, forwards, next->x, old->x, old->p, old->rr, pq));
    TRY(add_move(self, backwards, next->r, old->r, q, old->rr, pq));
    ADD(reduce, .input = next->r, .fusion.map = "x * x", .output = next->rr);
    return add_move(self, forwards, next->p, next->r, old->p, next->rr, old->rr);
}

/* The first step reads the inputs and the others work in place, so that every run does the same. */
static failure add_solver(const pipeline *self) {
    solver_state old = {.x = self->second_input,
                        .r = self->input,
                        .p = self->input,
                        .rr = vkp_buffer_view(self->job->on->copies[SOURCE_SCALAR], VKP_F32)};
    solver_state next = {.x = self->output};
    vkp_view q;
    vkp_view pq;
    vkp_view rr;
    TRY(make_temporary(self, self->input.count, &next.r));
    TRY(make_temporary(self, self->input.count, &next.p));
    TRY(make_temporary(self, self->input.count, &q));
    TRY(make_temporary(self, SOLVER_STEPS, &pq));
    TRY(make_temporary(self, SOLVER_STEPS - 1, &rr));
    for (uint32_t step = 0; step < SOLVER_STEPS; step++) {
        next.rr = step + 1 < SOLVER_STEPS ? element(rr, step) : self->second_output;
        TRY(add_solver_step(self, &old, &next, q, element(pq, step)));
        old = next;
    }
    return NULL;
}

failure add_pipeline(our_job *job, const task *what, vkp_merger *merger) {
    const vkp_buffer *inputs = job->on->copies[what->from];
    const pipeline self = {.job = job,
                           .merger = merger,
                           .input = view_of(inputs, &what->input),
                           .second_input = view_of(inputs, &what->second_input),
                           .output = view_of(job->outputs, &what->output),
                           .second_output = view_of(job->outputs, &what->second_output)};
    switch (what->op) {
    case OP_MAP:
        return add_map(&self, self.output);
    case OP_KERNEL:
        return add_kernel(&self);
    case OP_UPDATE_AND_NORM:
        return add_update_and_norm(&self, self.output, self.second_output);
    case OP_NORM_OF_UPDATE:
        return add_norm_of_update(&self);
    case OP_STANDARDIZE:
        return add_standardize(&self);
    case OP_QUERY:
        return add_query(&self);
    case OP_STATISTICS:
        return add_statistics(&self);
    case OP_SOFTMAX:
        return add_softmax(&self);
    default:
        return add_solver(&self);
    }
}
