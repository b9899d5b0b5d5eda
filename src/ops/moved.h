/* The elements that select and scatter move: a source's values, or records as they are. */
#ifndef VKPI_OPS_MOVED_H
#define VKPI_OPS_MOVED_H

#include "ops/records.h"
#include "ops/source.h"

typedef struct vkpi_moved {
    vkpi_source source; /* without the input, if that holds records */
    vkpi_span records;
    vkpi_units units;
    vkp_type value;
} vkpi_moved;

/* Completes moved, whose source is bound, for an output that may not be given. */
vkp_result vkpi_prepare_move(const vkpi_lowering *l, const vkpi_span *output, vkpi_moved *moved);

/* The source, and for records k_records and parts/units.glsl. */
void vkpi_emit_moved(vkpi_lowering *l, const vkpi_moved *moved);

/* As vkpi_affordable_steps. */
uint32_t vkpi_moving_steps(const vkpi_lowering *l, const vkpi_moved *moved, uint32_t wanted);

#endif
