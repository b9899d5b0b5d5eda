/* Any primitive's descriptor as one value, such as REDUCE(.input = in, .output = out). */
#ifndef SUPPORT_MEMBER_H
#define SUPPORT_MEMBER_H

#include <vkprim/vkprim.h>

/* clang-format off */
#define PRIMITIVES(X) \
    X(reduce) X(accumulate) X(gather) X(bit_count) X(map) X(kernel) X(scan) \
    X(select) X(scatter) X(sort) X(top_k) X(search) X(runs) X(expand)
/* clang-format on */

#define PRIMITIVE_ENUMERATOR(name) PRIMITIVE_##name,
typedef enum primitive {
    PRIMITIVES(PRIMITIVE_ENUMERATOR)
} primitive;

#define PRIMITIVE_DESC(name) vkp_##name##_desc name;
typedef struct member {
    primitive primitive;
    union {
        PRIMITIVES(PRIMITIVE_DESC)
    };
} member;

#define MEMBER(name, ...) ((member){.primitive = PRIMITIVE_##name, .name = {__VA_ARGS__}})
#define REDUCE(...) MEMBER(reduce, __VA_ARGS__)
#define ACCUMULATE(...) MEMBER(accumulate, __VA_ARGS__)
#define GATHER(...) MEMBER(gather, __VA_ARGS__)
#define BIT_COUNT(...) MEMBER(bit_count, __VA_ARGS__)
#define MAP(...) MEMBER(map, __VA_ARGS__)
#define KERNEL(...) MEMBER(kernel, __VA_ARGS__)
#define SCAN(...) MEMBER(scan, __VA_ARGS__)
#define SELECT(...) MEMBER(select, __VA_ARGS__)
#define SCATTER(...) MEMBER(scatter, __VA_ARGS__)
#define SORT(...) MEMBER(sort, __VA_ARGS__)
#define TOP_K(...) MEMBER(top_k, __VA_ARGS__)
#define SEARCH(...) MEMBER(search, __VA_ARGS__)
#define RUNS(...) MEMBER(runs, __VA_ARGS__)
#define EXPAND(...) MEMBER(expand, __VA_ARGS__)

vkp_result member_add(vkp_merger *merger, member m);
vkp_result member_set(vkp_merger *merger, uint32_t index, member m);
/* The one-call blocking form. */
vkp_result member_run(vkp_context *context, member m);
/* The descriptor's field count. */
vkp_view *member_count(member *m);
/* Visits the outputs, given or not, of a primitive that takes segments. */
void for_each_segmented_output(member m, void (*visit)(vkp_view output));
/* Runs the reference on the host. */
vkp_fault member_reference(member m);

#endif
