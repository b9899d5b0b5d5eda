#include "support/expressions.h"

#include "support/samples.h"

TWIN(compose, "Acc(a.x * b.x, a.y * b.x + b.y)",
     unsigned_number(bits_at(s->a, 0) * bits_at(s->b, 0)),
     unsigned_number(bits_at(s->a, 1) * bits_at(s->b, 0) + bits_at(s->b, 1)))
TWIN(unchanged, "Acc(1, 0)", whole_number(1), whole_number(0))
TWIN(increment, "x + 1", unsigned_number(bits_at(s->x, 0) + 1))
TWIN(odd, "(x & 1) != 0", unsigned_number(bits_at(s->x, 0) & 1))
TWIN(low_bits, "x & 3u", unsigned_number(bits_at(s->x, 0) & 3))
TWIN(mix_of_segment, "x + 3u * base + 5u * uint(position) + 7u * uint(number)",
     unsigned_number(bits_at(s->x, 0) + 3 * bits_at(s->segment_operands, 0) +
                     5 * (uint64_t)s->position + 7 * (uint64_t)s->segment))
TWIN(square, "x * x", real_number(real_at(s->x, 0) * real_at(s->x, 0)))

vkp_operator affine_composition(void) {
    return (vkp_operator){.combine = compose(), .identity = unchanged()};
}

vkp_view array_of_affine_maps(uint64_t count) {
    return array_for(VKP_OP_PRODUCT, AFFINE_MAP, count);
}

const char *x_plus_one(void) {
    return increment();
}

const char *x_is_odd(void) {
    return odd();
}

const char *x_modulo_four(void) {
    return low_bits();
}

const char *x_squared(void) {
    return square();
}

member segment_mix(vkp_view input, vkp_segments segments, vkp_view bases, vkp_view output) {
    segments.operands[0] = (vkp_operand){"base", bases};
    segments.position = "position";
    segments.number = "number";
    return MAP(.input = input, .segments = segments, .output = output,
               .fusion = {.map = mix_of_segment()});
}

static void blend(const vkp_kernel_desc *kernel, uint64_t n) {
    host_view source = host_view_of(kernel->views[0].view);
    host_view target = host_view_of(kernel->views[1].view);
    host_view addend = host_view_of_value(&kernel->values[0].value);
    for (uint64_t i = 0; i < n; i++)
        host_set(&target, i, 0,
                 unsigned_number(host_get(&target, i, 0).bits * 3 + host_get(&source, i, 0).bits +
                                 host_get(&addend, 0, 0).bits));
}

member blend_kernel(vkp_view source, vkp_view target, vkp_value addend) {
    return KERNEL(.body = twin_kernel("target[i] = target[i] * 3u + source[i] + addend;", blend),
                  .views = {{"source", source, VKP_READ}, {"target", target, VKP_READ_WRITE}},
                  .values = {{"addend", addend}});
}

static void number_workgroups(const vkp_kernel_desc *kernel, uint64_t n) {
    fill_sequence(vkp_view_slice(kernel->views[0].view, 0, n), 0, 1);
}

member workgroup_numbering_kernel(vkp_view target) {
    return KERNEL(.body = twin_kernel("if (lane == 0u) target[i] = uint(i);", number_workgroups),
                  .views = {{"target", target, VKP_WRITE}}, .size = target.count,
                  .per_workgroup = true);
}
