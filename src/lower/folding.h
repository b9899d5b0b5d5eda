/* What the reductions of whole inputs, in reduce_stage.c, and of segments, in reduce_segments.c,
 * share. */
#ifndef VKPI_LOWER_FOLDING_H
#define VKPI_LOWER_FOLDING_H

#include "lower/reduce_stage.h"

/* Begins a stage with the inputs of parts/fold.glsl, but for its partials. */
void vkpi_begin_folding(vkpi_lowering *l, const char *stage, const vkpi_values *values,
                        vkpi_batch batch);

uint32_t vkpi_choose_fold_tile(const vkpi_lowering *l, vkpi_batch batch, uint64_t work,
                               uint32_t tile_bytes);

/* These two are for parts/partials.glsl. */
void vkpi_pass_partials(vkpi_lowering *l, uint64_t words);
uint32_t vkpi_phases_to_join(const vkpi_lowering *l, uint64_t pieces);

vkp_result vkpi_lower_segmented_reduction(vkpi_lowering *l, const vkpi_values *values,
                                          vkpi_batch batch);

#endif
