/* Moving records as untyped units; parts/units.glsl is the other half. */
#ifndef VKPI_OPS_RECORDS_H
#define VKPI_OPS_RECORDS_H

#include "ops/lowering.h"

typedef struct vkpi_units {
    uint32_t record_size;
    uint32_t wide; /* these two depend only on the type */
    uint32_t narrow;
    uint32_t chosen;
} vkpi_units;

/* The bits of all addresses and strides of the span, to be or-ed together. */
static inline uint64_t vkpi_span_bits(const vkpi_span *span) {
    return span->count > 0 ? span->address | span->stride : 0;
}

/* The widest unit, up to widest, that the type and all the address bits allow. */
vkp_result vkpi_choose_units(const vkpi_lowering *l, vkp_type type, uint64_t address_bits,
                             uint32_t widest, vkpi_units *units);
/* Likewise, for a stage in which one thread copies a whole record. */
vkp_result vkpi_choose_copying_units(const vkpi_lowering *l, vkp_type type, uint64_t address_bits,
                                     uint32_t widest, vkpi_units *units);

void vkpi_emit_units(vkpi_lowering *l, const vkpi_units *units);

/* Divides a thread's steps by those that copying a record may take. */
uint32_t vkpi_steps_for_records(const vkpi_units *units, uint32_t steps);

#endif
