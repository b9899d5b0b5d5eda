/* The public functions of a primitive, made from its lowering function. */
#ifndef VKPI_MERGE_ENTRY_H
#define VKPI_MERGE_ENTRY_H

#include "ops/lowering.h"

#include <vkprim/merger.h>

typedef struct vkpi_request {
    const char *primitive;
    vkp_result (*lower)(vkpi_lowering *lowering, const void *desc);
    const void *desc;
    const char *name;
} vkpi_request;

vkp_result vkpi_merger_add(vkp_merger *merger, vkpi_request request);
vkp_result vkpi_merger_set(vkp_merger *merger, uint32_t member, vkpi_request request);
vkp_result vkpi_run_alone(vkp_context *context, vkpi_request request);

#define VKPI_DEFINE_PRIMITIVE(primitive, lower)                                                    \
    static vkp_result lower_any(vkpi_lowering *lowering, const void *desc) {                       \
        return lower(lowering, desc);                                                              \
    }                                                                                              \
    static vkpi_request request_for(const vkp_##primitive##_desc *desc) {                          \
        return (vkpi_request){#primitive, lower_any, desc, desc ? desc->name : NULL};              \
    }                                                                                              \
    vkp_result vkp_merger_add_##primitive(vkp_merger *merger,                                      \
                                          const vkp_##primitive##_desc *desc) {                    \
        return vkpi_merger_add(merger, request_for(desc));                                         \
    }                                                                                              \
    vkp_result vkp_merger_set_##primitive(vkp_merger *merger, uint32_t member,                     \
                                          const vkp_##primitive##_desc *desc) {                    \
        return vkpi_merger_set(merger, member, request_for(desc));                                 \
    }                                                                                              \
    vkp_result vkp_##primitive(vkp_context *context, const vkp_##primitive##_desc *desc) {         \
        return vkpi_run_alone(context, request_for(desc));                                         \
    }

#endif
