/* The inputs of shaders/operators/, and of the templates that store an operator's results. */
#ifndef VKPI_LOWER_OPERATOR_H
#define VKPI_LOWER_OPERATOR_H

#include "lower/lowering.h"

/* The words of what the operator carries along. */
uint32_t vkpi_state_words(const vkpi_lowering *l, const vkpi_operator *op);

/* For operators/operator.glsl. In a strict order, a product of floats is the plain one. */
void vkpi_set_operator(vkpi_lowering *l, const vkpi_operator *op, bool in_strict_order);

/* For operators/collectives.glsl. The largest value in a collective has `copies` states. */
void vkpi_set_collectives(vkpi_lowering *l, uint32_t state_words, uint32_t copies);

/* For parts/finish.glsl, with the argument k_output. */
void vkpi_set_finish(vkpi_lowering *l, const vkpi_port *output, const vkpi_code *code);

/* For parts/sink.glsl. With a pack above 0, it also stores whole packs where the output allows. */
void vkpi_set_sink(vkpi_lowering *l, const vkpi_port *output, const vkpi_code *code, uint32_t pack);

#endif
