/* What gather's single pass (gather.c) and its three passes (gather_windows.c) share. */
#ifndef VKPI_OPS_GATHER_H
#define VKPI_OPS_GATHER_H

#include "ops/records.h"

typedef struct vkpi_gather {
    vkpi_span input, indices, output;
    vkpi_count count;
    vkpi_value fill;
    uint32_t fill_size;
    bool reports;
    vkpi_units units;
} vkpi_gather;

/* With the arguments of parts/gather_source.glsl, and k_count and k_output. */
void vkpi_begin_gather_stage(vkpi_lowering *l, const vkpi_gather *g, uint32_t workgroup_size);

/* The first depends on the device and the type, the second also on sizes and addresses. */
bool vkpi_gather_has_windows(const vkpi_lowering *l, const vkpi_gather *g);
bool vkpi_windows_pay(const vkpi_lowering *l, const vkpi_gather *g);

vkp_result vkpi_lower_windows(vkpi_lowering *l, const vkpi_gather *g, bool runs);

#endif
