/* The stage that keeps some of the node's elements in order, for select and runs. */
#ifndef VKPI_LOWER_SELECT_STAGE_H
#define VKPI_LOWER_SELECT_STAGE_H

#include "lower/lowering.h"

/* Any of the ports may be vkpi_no_port. */
typedef struct vkpi_selection {
    /* If it is not 0, the stage keeps each key of this type that starts a run. The positions then
     * end with that of the last run's end. */
    vkp_type run_key;
    uint64_t capacity;
    const vkpi_port *output;
    const vkpi_port *positions;
    const vkpi_port *selected;
    const vkpi_port *chosen;
} vkpi_selection;

vkp_result vkpi_lower_select_stage(vkpi_lowering *l, const vkpi_selection *selection);

#endif
