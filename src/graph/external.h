/* The settings of a node that stands for the application's own commands. */
#ifndef VKPI_GRAPH_EXTERNAL_H
#define VKPI_GRAPH_EXTERNAL_H

#include <vkprim/external.h>

typedef struct vkpi_external {
    vkp_record_function *record;
    void *user;
    VkPipelineStageFlags stages;
} vkpi_external;

#endif
