/* What scatter's stages have in common, and those for floats. */
#ifndef VKPI_OPS_SCATTER_PARTS_H
#define VKPI_OPS_SCATTER_PARTS_H

#include "lower/source.h"

enum {
    VKPI_SCATTER_DEPTH = 4 /* indices that a thread has in flight */
};

enum {
    VKPI_UNIQUE = VKPI_FIRST_VARIANT,
    VKPI_KEEPS_OUTPUT = 2 * VKPI_FIRST_VARIANT,
    VKPI_SCATTERS_ROWS = 4 * VKPI_FIRST_VARIANT
};

typedef struct vkpi_scatter_settings {
    uint32_t width;
    bool reports;
} vkpi_scatter_settings;

/* Ends a stage that includes parts/scatter_loop.glsl. */
vkp_result vkpi_end_visiting(vkpi_lowering *l, const vkpi_port *output, uint32_t steps,
                             uint32_t depth);

/* Sets each scalar of the cells to the first bytes of this number. */
vkp_result vkpi_lower_filling(vkpi_lowering *l, const vkpi_port *cells, uint64_t number);

/* In ops/scatter_floats.c. */
vkp_result vkpi_lower_float_scatter(vkpi_lowering *l, const vkpi_port *output);

#endif
