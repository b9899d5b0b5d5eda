/* Moving records as untyped units. shaders/parts/units.glsl is the other half. */
#ifndef VKPI_LOWER_UNITS_H
#define VKPI_LOWER_UNITS_H

#include "graph/draft.h"
#include "lower/source.h"

/* All four are in bytes. */
typedef struct vkpi_units {
    uint32_t record_size;
    uint32_t wide; /* these two depend only on the type */
    uint32_t narrow;
    uint32_t chosen;
} vkpi_units;

/* The bits of all addresses and strides of the view, to be or-ed together. */
static inline uint64_t vkpi_address_bits(const vkpi_port *view) {
    return view->count > 0 ? view->address | view->stride : 0;
}

/* The widest unit, up to widest, that the type and all the address bits allow. */
vkpi_units vkpi_choose_units(const vkpi_profile *profile, vkp_type type, uint64_t address_bits,
                             uint32_t widest);

/* For records that go from one view to another in the widest loads. */
vkpi_units vkpi_units_between(const vkpi_profile *profile, const vkpi_port *from,
                              const vkpi_port *to);

/* These refuse units that the device lacks, and a record with too many for one thread to copy. */
vkp_result vkpi_require_units(const vkpi_draft *draft, vkpi_units units);
vkp_result vkpi_require_copyable(const vkpi_draft *draft, vkpi_units units);

/* That check for the records, if any, that select, scatter or expand move. */
vkp_result vkpi_require_movable(const vkpi_draft *draft, const vkpi_port *input,
                                const vkpi_port *output);

void vkpi_set_units(vkpi_lowering *l, const vkpi_units *units);

/* The inputs of shaders/parts/moved.glsl, for an output that may be missing. Returns how many of
 * the wanted steps a thread can afford, given what moving an element takes. */
uint32_t vkpi_set_moved(vkpi_lowering *l, vkpi_source source, const vkpi_port *output,
                        uint32_t wanted_steps);

#endif
