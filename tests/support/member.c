#include "support/member.h"

#include "support/reference/reference.h"

#include <stdlib.h>

#define ADD(name)                                                                                  \
    case PRIMITIVE_##name:                                                                         \
        return vkp_merger_add_##name(merger, &m.name);
#define SET(name)                                                                                  \
    case PRIMITIVE_##name:                                                                         \
        return vkp_merger_set_##name(merger, index, &m.name);
#define RUN(name)                                                                                  \
    case PRIMITIVE_##name:                                                                         \
        return vkp_##name(context, &m.name);
#define COUNT(name)                                                                                \
    case PRIMITIVE_##name:                                                                         \
        return &m->name.count;
#define REFERENCE(name)                                                                            \
    case PRIMITIVE_##name:                                                                         \
        return reference_##name(&m.name);

vkp_result member_add(vkp_merger *merger, member m) {
    switch (m.primitive) { PRIMITIVES(ADD) }
    abort();
}

vkp_result member_set(vkp_merger *merger, uint32_t index, member m) {
    switch (m.primitive) { PRIMITIVES(SET) }
    abort();
}

vkp_result member_run(vkp_context *context, member m) {
    switch (m.primitive) { PRIMITIVES(RUN) }
    abort();
}

vkp_view *member_count(member *m) {
    switch (m->primitive) { PRIMITIVES(COUNT) }
    abort();
}

void for_each_segmented_output(member m, void (*visit)(vkp_view output)) {
    switch (m.primitive) {
    case PRIMITIVE_reduce:
        visit(m.reduce.output);
        visit(m.reduce.positions);
        break;
    case PRIMITIVE_bit_count:
        visit(m.bit_count.total);
        break;
    case PRIMITIVE_map:
        visit(m.map.output);
        break;
    case PRIMITIVE_scan:
        visit(m.scan.output);
        break;
    case PRIMITIVE_sort:
        visit(m.sort.output);
        visit(m.sort.output_values);
        visit(m.sort.positions);
        break;
    case PRIMITIVE_top_k:
        visit(m.top_k.output);
        visit(m.top_k.positions);
        break;
    default:
        abort();
    }
}

vkp_fault member_reference(member m) {
    switch (m.primitive) { PRIMITIVES(REFERENCE) }
    abort();
}
