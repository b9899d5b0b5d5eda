/* The three public functions of each primitive. Only here do the primitives and the merger meet. */
#include "merge/members.h"
#include "ops/primitives.h"

#define DEFINE_ENTRY_POINTS(primitive)                                                             \
    static vkpi_request request_##primitive(const vkp_##primitive##_desc *desc) {                  \
        return (vkpi_request){&vkpi_##primitive##_primitive, desc, desc ? desc->name : NULL};      \
    }                                                                                              \
    vkp_result vkp_merger_add_##primitive(vkp_merger *merger,                                      \
                                          const vkp_##primitive##_desc *desc) {                    \
        return vkpi_add_member(merger, request_##primitive(desc));                                 \
    }                                                                                              \
    vkp_result vkp_merger_set_##primitive(vkp_merger *merger, uint32_t member,                     \
                                          const vkp_##primitive##_desc *desc) {                    \
        return vkpi_set_member(merger, member, request_##primitive(desc));                         \
    }                                                                                              \
    vkp_result vkp_##primitive(vkp_context *context, const vkp_##primitive##_desc *desc) {         \
        return vkpi_run_alone(context, request_##primitive(desc));                                 \
    }

VKPI_PRIMITIVES(DEFINE_ENTRY_POINTS)
