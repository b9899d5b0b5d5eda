/* The primitives that combine elements: reduce, scan, accumulate and bit count. */
#include "base/numbers.h"
#include "support/reference/reference.h"
#include "support/reference/segments.h"

typedef struct fold {
    fused_input in;
    vkp_op op;
    expression_twin *combine;
    expression_twin *finish;
    element identity; /* also the accumulator's shape */
    const vkp_field *fields;
} fold;

static void fold_open(fold *f, vkp_op op, const vkp_operator *custom,
                      const vkp_accumulator *accumulator, vkp_type default_type) {
    f->op = op;
    f->combine = twin_of(custom->combine);
    f->finish = twin_of(accumulator->finish);
    f->fields = accumulator->fields[0].name ? accumulator->fields : NULL;
    element shape = {0};
    if (default_type == VKP_BF16)
        default_type = VKP_F32;
    if (!f->fields)
        shape = element_zero(accumulator->type ? accumulator->type : default_type);
    for (size_t k = 0; f->fields && k < VKP_MAX_FIELDS && f->fields[k].name; k++)
        for (uint32_t c = 0; c < vkp_type_components(f->fields[k].type); c++)
            shape.at[shape.length++].type = vkp_type_scalar(f->fields[k].type);
    f->identity = shape;
    for (uint32_t c = 0; c < shape.length; c++)
        f->identity.at[c] = number_identity(op, shape.at[c].type);
    if (custom->identity) {
        f->identity = twin_of(custom->identity)(&f->in.scope);
        element_convert(&f->identity, &shape);
    }
}

static void fold_step(fold *f, element *a, const element *b) {
    if (f->combine) {
        f->in.scope.a = a;
        f->in.scope.b = b;
        element result = f->combine(&f->in.scope);
        *a = result;
    } else {
        for (uint32_t c = 0; c < a->length; c++)
            a->at[c] = number_combine(f->op, number_convert(a->at[c], b->at[c].type), b->at[c]);
    }
    element_convert(a, &f->identity);
}

/* As C lays out the fields. The padding is left alone. */
static void store_struct(const element *a, const host_view *output, uint64_t i) {
    size_t offset = 0;
    for (uint32_t c = 0; c < a->length; c++) {
        size_t size = vkp_type_size(a->at[c].type);
        uint64_t bits = number_encode(a->at[c]);
        offset = (offset + size - 1) & ~(size - 1);
        memcpy(host_at(output, i) + offset, &bits, size);
        offset += size;
    }
}

static void fold_store(fold *f, const element *a, const host_view *output, uint64_t i) {
    if (f->finish) {
        f->in.scope.a = a;
        f->in.scope.i = (int64_t)i;
        element finished = f->finish(&f->in.scope);
        element_store(&finished, output, i);
    } else if (f->fields) {
        store_struct(a, output, i);
    } else {
        element_store(a, output, i);
    }
}

static void keep_best(vkp_op op, element *best, element *positions, const element *x, uint64_t i) {
    for (uint32_t c = 0; c < best->length; c++) {
        number old = best->at[c];
        bool better = op == VKP_OP_ARGMIN ? number_less(x->at[c], old) : number_less(old, x->at[c]);
        if (positions->at[c].bits == UINT64_MAX || better ||
            (number_is_nan(x->at[c]) && !number_is_nan(old))) {
            best->at[c] = x->at[c];
            positions->at[c].bits = i;
        }
    }
}

vkp_fault reference_reduce(const vkp_reduce_desc *desc) {
    fold f;
    input_open(&f.in, desc->input, &desc->fusion, desc->count, 0);
    fold_open(&f, desc->op, &desc->custom, &desc->accumulator,
              desc->output.type ? desc->output.type : desc->input.type);
    host_view output = host_view_of(desc->output);
    host_view positions = host_view_of(desc->positions);
    element position_shape = element_zero(VKP_VECTOR(VKP_U64, 4));
    for (uint64_t s = 0; s < segment_count(&desc->segments, f.in.capacity); s++) {
        range r = segment_range(&desc->segments, s, &f.in);
        element a = f.identity;
        element x;
        element where = ELEMENT(unsigned_number(UINT64_MAX));
        element_convert(&where, &position_shape);
        for (uint64_t i = r.first; i < r.end; i += r.step) {
            input_read(&f.in, i, &f.identity, &x);
            if (desc->op == VKP_OP_ARGMIN || desc->op == VKP_OP_ARGMAX)
                keep_best(desc->op, &a, &where, &x, position_in(&desc->segments, r, i));
            else
                fold_step(&f, &a, &x);
        }
        if (output.scalar)
            fold_store(&f, &a, &output, s);
        element_store(&where, &positions, s);
    }
    return f.in.fault;
}

vkp_fault reference_scan(const vkp_scan_desc *desc) {
    fold f;
    input_open(&f.in, desc->input, &desc->fusion, desc->count, desc->output.count);
    fold_open(&f, desc->op, &desc->custom, &desc->accumulator, desc->output.type);
    host_view output = host_view_of(desc->output);
    host_view total = host_view_of(desc->total);
    host_view init = host_view_of_value(&desc->init);
    for (uint64_t s = 0; s < segment_count(&desc->segments, f.in.capacity); s++) {
        range r = anchored_range(&desc->segments, s, &f.in);
        element a = f.identity;
        element x;
        if (init.scalar)
            element_load(&a, &init, 0);
        for (uint64_t i = r.first; i < r.end; i++) {
            input_read(&f.in, i, &f.identity, &x);
            if (desc->exclusive)
                fold_store(&f, &a, &output, i);
            fold_step(&f, &a, &x);
            if (!desc->exclusive)
                fold_store(&f, &a, &output, i);
        }
        if (total.scalar)
            fold_store(&f, &a, &total, 0);
    }
    return f.in.fault;
}

vkp_fault reference_accumulate(const vkp_accumulate_desc *desc) {
    fold f;
    input_open(&f.in, desc->input, &desc->fusion, desc->count, 0);
    fold_open(&f, desc->op, &(vkp_operator){.combine = desc->step}, &desc->accumulator,
              desc->output.type);
    vkp_type common = common_type(f.identity.at[0].type, f.in.elements.scalar);
    element step_shape = element_zero(VKP_VECTOR(common, f.identity.length));
    host_view init = host_view_of_value(&desc->init);
    host_view output = host_view_of(desc->output);
    element a;
    element x;
    element_load(&a, &init, 0);
    for (uint64_t i = 0; i < f.in.count; i++) {
        input_read(&f.in, i, &step_shape, &x);
        fold_step(&f, &a, &x);
    }
    fold_store(&f, &a, &output, 0);
    return f.in.fault;
}

static uint64_t set_bits(const fused_input *in, vkp_op op, uint64_t i, uint32_t component) {
    number n = host_get(&in->elements, i, component);
    if (in->operands[0].scalar)
        n = number_combine(op, n, host_get(&in->operands[0], i, component));
    return vkpi_count_bits(number_encode(n));
}

vkp_fault reference_bit_count(const vkp_bit_count_desc *desc) {
    vkp_op op = desc->xor_with.type ? VKP_OP_XOR : VKP_OP_AND;
    vkp_fusion other = {
        .operands = {{"other", op == VKP_OP_XOR ? desc->xor_with : desc->and_with}}};
    fused_input in;
    input_open(&in, desc->input, &other, desc->count, 0);
    host_view output = host_view_of(desc->output);
    host_view total = host_view_of(desc->total);
    for (uint64_t i = 0; output.scalar && i < in.count; i++)
        for (uint32_t c = 0; c < output.components; c++)
            host_set(&output, i, c, unsigned_number(set_bits(&in, op, i, c)));
    for (uint64_t s = 0; total.scalar && s < segment_count(&desc->segments, in.capacity); s++) {
        range r = segment_range(&desc->segments, s, &in);
        element sums = element_zero(desc->total.type);
        for (uint64_t i = r.first; i < r.end; i += r.step)
            for (uint32_t c = 0; c < in.elements.components; c++)
                sums.at[sums.length == 1 ? 0 : c].bits += set_bits(&in, op, i, c);
        element_store(&sums, &total, s);
    }
    return in.fault;
}
