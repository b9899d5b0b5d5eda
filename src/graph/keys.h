/* Binds the keys of a member that compares them. */
#ifndef VKPI_GRAPH_KEYS_H
#define VKPI_GRAPH_KEYS_H

#include "graph/fused_input.h"

/* As vkpi_bind_fused_input, for scalars or what a map makes of any input. key is set to the type to
 * compare by, which output and key_type may each say or leave open. */
vkp_result vkpi_bind_keys(vkpi_draft *draft, vkpi_fused_input keys, const vkp_view *output,
                          vkp_type key_type, vkp_type *key);

#endif
