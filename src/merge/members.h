/* Adding, replacing and running a member of any primitive. */
#ifndef VKPI_MERGE_MEMBERS_H
#define VKPI_MERGE_MEMBERS_H

#include "graph/node.h"

typedef struct vkpi_request {
    const vkpi_primitive *primitive;
    const void *desc;
    const char *name;
} vkpi_request;

vkp_result vkpi_add_member(vkp_merger *merger, vkpi_request request);
vkp_result vkpi_set_member(vkp_merger *merger, uint32_t member, vkpi_request request);
vkp_result vkpi_run_alone(vkp_context *context, vkpi_request request);

#endif
