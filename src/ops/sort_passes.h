/* The stages of a sort. An input that fits one workgroup is sorted there. A larger one takes, for
 * each 8 bits, a stage that counts digits and one that moves keys, so that no workgroup ever needs
 * another's progress. */
#ifndef VKPI_OPS_SORT_PASSES_H
#define VKPI_OPS_SORT_PASSES_H

#include "ops/sort_parts.h"

vkp_result vkpi_lower_sort(vkpi_lowering *l, const vkpi_sort *s);

#endif
