#include "support/harness.h"
#include "support/reference/input.h"
#include "support/reference/reference.h"

#include <math.h>
#include <stdlib.h>

/* A sum of floats to twice a double's precision. */
typedef struct long_sum {
    double high;
    double low;
    bool has_terms;
} long_sum;

/* Knuth's two-sum gives what the addition rounds away. */
static void add_term(long_sum *sum, double term) {
    double high = sum->high + term;
    double taken = high - sum->high;
    if (isfinite(high))
        sum->low += (sum->high - (high - taken)) + (term - taken);
    sum->high = high;
    sum->has_terms = true;
}

static void store_sums(const long_sum *sums, const host_view *output) {
    for (uint64_t i = 0; i < output->count; i++) {
        for (uint32_t c = 0; c < output->components; c++, sums++) {
            number sum = number_convert(real_number(sums->high + sums->low), output->scalar);
            if (sums->has_terms)
                host_set(output, i, c, number_combine(VKP_OP_SUM, host_get(output, i, c), sum));
        }
    }
}

/* sums is null unless floats are summed. */
static void combine_into(fused_input *in, uint64_t i, vkp_op op, const host_view *output,
                         uint64_t target, long_sum *sums) {
    element old;
    element x;
    element_load(&old, output, target);
    input_read(in, i, &old, &x);
    for (uint32_t c = 0; c < old.length; c++) {
        if (sums)
            add_term(&sums[target * old.length + c], x.at[c].real);
        else
            host_set(output, target, c, number_combine(op, old.at[c], x.at[c]));
    }
}

vkp_fault reference_scatter(const vkp_scatter_desc *desc) {
    uint64_t width = desc->width ? desc->width : 1;
    fused_input in;
    input_open(&in, desc->input, &desc->fusion, desc->count, desc->indices.count * width);
    host_view indices = host_view_of(desc->indices);
    host_view output = host_view_of(desc->output);
    expression_twin *index = twin_of(desc->index);
    long_sum *sums = desc->op == VKP_OP_SUM && vkp_type_is_float(output.scalar)
                         ? test_allocate(output.count * output.components, sizeof *sums)
                         : NULL;
    for (uint64_t i = 0; desc->op && !desc->keep_output && i < output.count; i++)
        element_store(&ELEMENT(number_identity(desc->op, output.scalar)), &output, i);
    for (uint64_t i = 0; i < in.count; i++) {
        if (index)
            input_enter(&in, i);
        uint64_t row = (index ? index(&in.scope).at[0] : host_get(&indices, i / width, 0)).bits;
        uint64_t target = row * width + i % width;
        if (row >= output.count / width) {
            if (!desc->ignore_outside)
                report_fault(&in.fault, VKP_ERROR_INDEX, i);
        } else if (desc->op) {
            combine_into(&in, i, desc->op, &output, target, sums);
        } else {
            input_move(&in, i, &output, target);
        }
    }
    if (sums)
        store_sums(sums, &output);
    free(sums);
    return in.fault;
}
