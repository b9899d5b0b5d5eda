#include "merger/mixed.h"

#include "support/expressions.h"
#include "support/random.h"
#include "support/samples.h"

#include <stdlib.h>

typedef struct pools {
    vkp_view words;
    vkp_view floats;
    vkp_view indices;
    vkp_view outputs; /* 64-bit slots, from which each member takes the next few */
} pools;

static vkp_view anywhere_in(vkp_view pool, uint64_t count) {
    return vkp_view_slice(pool, random_below(pool.count - count + 1), count);
}

static vkp_view take_output(pools *p, vkp_type type, uint64_t count) {
    uint64_t slots = (count * vkp_type_size(type) + 7) / 8;
    vkp_view output = vkp_view_at(p->outputs.base + p->outputs.offset, type, count);
    p->outputs = vkp_view_slice(p->outputs, slots, p->outputs.count - slots);
    return output;
}

static member member_of_kind(pools *p, uint32_t kind, uint64_t n) {
    vkp_view words = anywhere_in(p->words, n);
    vkp_view floats = anywhere_in(p->floats, n);
    switch (kind) {
    case 0:
        return REDUCE(.input = words, .output = take_output(p, VKP_U32, 1));
    case 1:
        return ACCUMULATE(.input = floats, .init = vkp_f32((float)random_fraction()),
                          .output = take_output(p, VKP_F32, 1));
    case 2:
        return GATHER(.input = p->words, .indices = anywhere_in(p->indices, n),
                      .output = take_output(p, VKP_U32, n));
    case 3:
        return BIT_COUNT(.input = words, .total = take_output(p, VKP_U64, 1));
    case 4:
        return blend_kernel(words, take_output(p, VKP_U32, n), vkp_u32((uint32_t)random_bits()));
    case 5:
        return MAP(.input = words, .fusion = {.map = x_plus_one()},
                   .output = take_output(p, VKP_U32, n));
    case 6:
        return BIT_COUNT(.input = words, .output = take_output(p, VKP_U8, n));
    case 7:
        return REDUCE(.input = floats, .op = VKP_OP_ARGMAX,
                      .positions = take_output(p, VKP_U32, 1));
    case 8:
        return REDUCE(.input = floats, .output = take_output(p, VKP_F32, 1));
    case 9:
        return ACCUMULATE(.input = words, .init = vkp_u64(random_bits()),
                          .output = take_output(p, VKP_U64, 1));
    default:
        return REDUCE(.input = words, .op = (vkp_op)(VKP_OP_PRODUCT + kind - 10),
                      .output = take_output(p, VKP_U32, 1));
    }
}

member *mixed_members(uint32_t count, uint32_t kinds, uint64_t longest) {
    static member *list;
    free(list);
    list = test_allocate(count, sizeof *list);
    uint64_t pool_size = longest + 1000;
    pools p = {.words = array_new(VKP_U32, pool_size),
               .floats = fill_between(array_new(VKP_F32, pool_size), 1, 100),
               .indices = array_of_indices(VKP_U32, pool_size, pool_size),
               .outputs = array_new(VKP_U64, count * (longest / 2 + 1))};
    for (uint32_t k = 0; k < count; k++)
        list[k] = member_of_kind(&p, k % kinds, 1 + random_size(longest - 1));
    return list;
}
