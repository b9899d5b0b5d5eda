/* Struct accumulators, from a list of their fields. */
#ifndef VKPI_OPS_STRUCTS_H
#define VKPI_OPS_STRUCTS_H

#include "ops/lowering.h"

#include <vkprim/fusion.h>

vkp_result vkpi_check_fields(const vkpi_lowering *l, const vkp_field *fields, uint32_t *count);
vkp_result vkpi_check_struct_output(const vkp_field *fields, uint32_t count,
                                    const vkpi_span *output);
uint32_t vkpi_struct_words(const vkp_field *fields, uint32_t count);

/* The struct, with its vkp_word and vkp_set_word. name is static. */
void vkpi_emit_struct(vkpi_lowering *l, const char *name, const vkp_field *fields, uint32_t count);

/* K_ZERO and k_store_fields, for the struct K_VALUE. */
void vkpi_emit_struct_zero(vkpi_lowering *l, const vkp_field *fields, uint32_t count);
void vkpi_emit_struct_store(vkpi_lowering *l, const vkp_field *fields, uint32_t count);

#endif
