/* What gather's single pass (gather.c) and its three passes (gather_windows.c) share. */
#ifndef VKPI_OPS_GATHER_PASSES_H
#define VKPI_OPS_GATHER_PASSES_H

#include "lower/units.h"

typedef struct vkpi_gather {
    const vkpi_port *input, *indices, *output, *fill;
    vkpi_units units;
} vkpi_gather;

/* Begins a stage with the inputs of shaders/parts/gather_source.glsl, and k_count and k_output. */
void vkpi_begin_gather_stage(vkpi_lowering *l, const vkpi_gather *g, const char *name,
                             uint32_t workgroup_size);

/* The first depends on the device and the type, and the second also on sizes and addresses. */
bool vkpi_gather_has_windows(const vkpi_lowering *l, const vkpi_gather *g);
bool vkpi_windows_pay(const vkpi_lowering *l, const vkpi_gather *g);

/* Unless they run, the stages only keep their kinds in the shader. */
vkp_result vkpi_lower_windows(vkpi_lowering *l, const vkpi_gather *g, bool runs);

#endif
