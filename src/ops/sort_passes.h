/* The stages of a sort. An input that fits one workgroup is sorted there. A larger one takes, for
 * each 8 bits, a stage that counts digits and one that moves keys, so that no workgroup ever needs
 * another's progress. */
#ifndef VKPI_OPS_SORT_PASSES_H
#define VKPI_OPS_SORT_PASSES_H

#include "lower/units.h"

/* A sort's settings. */
typedef struct vkpi_sort_order {
    vkp_type key;
    uint32_t first_bit;
    uint32_t end_bit;
    bool descending;
} vkpi_sort_order;

/* How the values move. They pass through shared memory, a word at a time. */
static inline vkpi_units vkpi_sort_units(const vkpi_profile *profile, const vkpi_port *values,
                                         const vkpi_port *output) {
    return vkpi_choose_units(profile, output->type,
                             vkpi_address_bits(values) | vkpi_address_bits(output),
                             sizeof(uint32_t));
}

vkp_result vkpi_lower_sort(vkpi_lowering *l, const vkpi_node *node);

#endif
