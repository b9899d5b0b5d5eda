#include "support/reference/input.h"

static size_t gravity(vkp_result result) {
    static const vkp_result rising[] = {VKP_OK, VKP_ERROR_NEGATIVE_COUNT, VKP_ERROR_CAPACITY,
                                        VKP_ERROR_INDEX, VKP_ERROR_OFFSETS};
    size_t k = 0;
    while (rising[k] != result)
        k++;
    return k;
}

void report_fault(vkp_fault *fault, vkp_result result, uint64_t position) {
    if (fault->result == result ? position < fault->position
                                : gravity(result) > gravity(fault->result))
        *fault = (vkp_fault){.result = result, .position = position};
}

void input_open(fused_input *in, vkp_view input, const vkp_fusion *fusion, vkp_view count,
                uint64_t default_length) {
    *in = (fused_input){.elements = host_view_of(input),
                        .indices = host_view_of(fusion->indices),
                        .map = twin_of(fusion->map),
                        .capacity = default_length,
                        .scope = {.x = &in->x}};
    for (size_t k = 0; k < VKP_MAX_OPERANDS && fusion->operands[k].name; k++) {
        in->operands[k] = host_view_of(fusion->operands[k].view);
        in->capacity = in->operands[k].count;
    }
    for (size_t k = 0; k < VKP_MAX_FUSED_VALUES && fusion->values[k].name; k++) {
        host_view value = host_view_of_value(&fusion->values[k].value);
        if (value.scalar == VKP_MAT4)
            memcpy(in->scope.matrix, value.data, sizeof in->scope.matrix);
        else
            element_load(&in->scope.values[k], &value, 0);
    }
    if (input.type)
        in->capacity = fusion->indices.type ? fusion->indices.count : input.count;
    in->count = clamped_count(count, in->capacity);
}

/* A negative index, being sign-extended, is outside any view. */
static uint64_t source_of(const fused_input *in, uint64_t i) {
    return in->indices.scalar ? host_get(&in->indices, i, 0).bits : i;
}

bool input_enter(fused_input *in, uint64_t i) {
    in->scope.i = (int64_t)i;
    for (size_t k = 0; k < VKP_MAX_OPERANDS && in->operands[k].scalar; k++)
        element_load(&in->scope.operands[k], &in->operands[k], i);
    if (!in->elements.scalar || in->elements.scalar == VKP_BYTE)
        return true;
    uint64_t source = source_of(in, i);
    if (source >= in->elements.count) {
        in->x = element_zero(VKP_VECTOR(in->elements.scalar, in->elements.components));
        report_fault(&in->fault, VKP_ERROR_INDEX, i);
        return false;
    }
    element_load(&in->x, &in->elements, source);
    return true;
}

void input_read(fused_input *in, uint64_t i, const element *shape, element *e) {
    if (!input_enter(in, i))
        *e = ELEMENT(whole_number(0));
    else if (in->map)
        *e = in->map(&in->scope);
    else
        for (e->length = 0; e->length < in->x.length; e->length++)
            e->at[e->length] = in->x.at[e->length];
    element_convert(e, shape);
}

void input_move(fused_input *in, uint64_t i, const host_view *output, uint64_t position) {
    if (!input_enter(in, i)) {
        memset(host_at(output, position), 0, output->element_size);
    } else if (in->map) {
        element e = in->map(&in->scope);
        element_store(&e, output, position);
    } else if (in->elements.scalar == output->scalar &&
               in->elements.components == output->components) {
        memmove(host_at(output, position), host_at(&in->elements, source_of(in, i)),
                output->element_size);
    } else {
        element_store(&in->x, output, position);
    }
}
