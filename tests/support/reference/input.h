/* A member's input as the reference reads it: through its indices and its map. */
#ifndef SUPPORT_REFERENCE_INPUT_H
#define SUPPORT_REFERENCE_INPUT_H

#include "support/reference/expression.h"

typedef struct fused_input {
    host_view elements;
    host_view indices;
    host_view operands[VKP_MAX_OPERANDS];
    expression_twin *map;
    uint64_t capacity;
    uint64_t count; /* capacity, lowered by the device-side count */
    element x;
    scope scope;
    vkp_fault fault;
} fused_input;

/* default_length counts when no view gives a length. */
void input_open(fused_input *in, vkp_view input, const vkp_fusion *fusion, vkp_view count,
                uint64_t default_length);

/* Puts element i, before the map, into the scope. For a bad index it is 0 and the result false. */
bool input_enter(fused_input *in, uint64_t i);

/* Element i after the map, converted to shape. */
void input_read(fused_input *in, uint64_t i, const element *shape, element *e);

/* Stores element i after the map. Without a map or a conversion it keeps every bit. */
void input_move(fused_input *in, uint64_t i, const host_view *output, uint64_t position);

/* Keeps the gravest fault, and of that kind the one with the lowest position. */
void report_fault(vkp_fault *fault, vkp_result result, uint64_t position);

#endif
