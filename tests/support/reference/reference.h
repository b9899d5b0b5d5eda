/* Every primitive as a plain serial loop on the host, taking vkprim's own descriptors, which must
 * be valid. host_view.h says where views lead, and expression.h how GLSL is matched. Each function
 * returns the fault that the device should report. Float sums run from left to right, so they
 * match reduce and scan only on data that sums exactly. Those of scatter are rounded once, and
 * match where the terms of a cell span few enough bits for the device to lose none. */
#ifndef SUPPORT_REFERENCE_REFERENCE_H
#define SUPPORT_REFERENCE_REFERENCE_H

#include "support/reference/expression.h"

#include <vkprim/vkprim.h>

vkp_fault reference_reduce(const vkp_reduce_desc *desc);
vkp_fault reference_accumulate(const vkp_accumulate_desc *desc);
vkp_fault reference_bit_count(const vkp_bit_count_desc *desc);
vkp_fault reference_scan(const vkp_scan_desc *desc);
vkp_fault reference_gather(const vkp_gather_desc *desc);
vkp_fault reference_map(const vkp_map_desc *desc);
vkp_fault reference_kernel(const vkp_kernel_desc *desc);
vkp_fault reference_select(const vkp_select_desc *desc);
vkp_fault reference_scatter(const vkp_scatter_desc *desc);
vkp_fault reference_sort(const vkp_sort_desc *desc);
vkp_fault reference_top_k(const vkp_top_k_desc *desc);
vkp_fault reference_search(const vkp_search_desc *desc);
vkp_fault reference_runs(const vkp_runs_desc *desc);
vkp_fault reference_expand(const vkp_expand_desc *desc);

#endif
