/* The stage that stores each value of a source, which several primitives use. */
#ifndef VKPI_LOWER_MAP_STAGE_H
#define VKPI_LOWER_MAP_STAGE_H

#include "lower/source.h"

/* Between these two the caller can set what its file of shaders/values/ needs. value_from names
 * that file, and is null for the map or a conversion. */
void vkpi_begin_map_stage(vkpi_lowering *l);
vkp_result vkpi_end_map_stage(vkpi_lowering *l, const vkpi_source *source, const vkpi_port *output,
                              const char *value_from);

static inline vkp_result vkpi_lower_map_stage(vkpi_lowering *l, const vkpi_source *source,
                                              const vkpi_port *output) {
    vkpi_begin_map_stage(l);
    return vkpi_end_map_stage(l, source, output, NULL);
}

/* The stage of a pass whose members all produce. */
vkp_result vkpi_lower_fed_map_stage(vkpi_lowering *l);

#endif
