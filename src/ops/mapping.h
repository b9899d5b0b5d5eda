/* The stage that stores each value of a source, which several primitives use. */
#ifndef VKPI_OPS_MAPPING_H
#define VKPI_OPS_MAPPING_H

#include "ops/source.h"

/* Adds to a stage that has begun, and ends it. See vkpi_source_form for own_map. */
vkp_result vkpi_end_mapping(vkpi_lowering *l, const vkpi_source *source, const vkpi_span *output,
                            const char *own_map);

/* A whole stage, for a caller that adds nothing. */
vkp_result vkpi_lower_mapping(vkpi_lowering *l, const vkpi_source *source, const vkpi_span *output);

#endif
