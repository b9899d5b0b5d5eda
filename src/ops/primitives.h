/* The primitives. Each is a file of this folder with two functions: one that checks a descriptor
 * and makes it a node, and one that lowers the node to stages. */
#ifndef VKPI_OPS_PRIMITIVES_H
#define VKPI_OPS_PRIMITIVES_H

#include "graph/draft.h"
#include "lower/lowering.h"

#include <vkprim/vkprim.h>

/* clang-format off */
#define VKPI_PRIMITIVES(X) \
    X(accumulate) X(bit_count) X(expand) X(external) X(gather) X(kernel) X(map) X(reduce) \
    X(runs) X(scan) X(scatter) X(search) X(select) X(sort) X(top_k)
/* clang-format on */

#define VKPI_DECLARE_PRIMITIVE(name) extern const vkpi_primitive vkpi_##name##_primitive;
VKPI_PRIMITIVES(VKPI_DECLARE_PRIMITIVE)

/* describe takes a vkp_NAME_desc. */
#define VKPI_DEFINE_PRIMITIVE(name, describe, lower)                                               \
    static vkp_result describe_any(vkpi_draft *draft, const void *desc) {                          \
        return describe(draft, (const vkp_##name##_desc *)desc);                                   \
    }                                                                                              \
    const vkpi_primitive vkpi_##name##_primitive = {#name, describe_any, lower};

#endif
