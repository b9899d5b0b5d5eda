/* The stage of a scan, which expand needs too. It is as long as the node. */
#ifndef VKPI_LOWER_SCAN_STAGE_H
#define VKPI_LOWER_SCAN_STAGE_H

#include "lower/source.h"

typedef struct vkpi_scan {
    const vkpi_source *source;
    const vkpi_port *output;
    const vkpi_port *total; /* these two may be vkpi_no_port */
    const vkpi_port *init;
    bool exclusive;
    bool sums_counts; /* as values/counts.glsl has them, instead of the node's operator */
} vkpi_scan;

vkp_result vkpi_lower_scan_stage(vkpi_lowering *l, const vkpi_scan *scan);

#endif
