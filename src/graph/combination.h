/* Checks the operator and the accumulator of members that combine their elements. */
#ifndef VKPI_GRAPH_COMBINATION_H
#define VKPI_GRAPH_COMBINATION_H

#include "graph/draft.h"

#include <vkprim/fusion.h>

/* Sets the draft's operator. natural is the accumulator's type unless accumulator names one. custom
 * may be null. A map then yields the accumulator's type, and its x is widened to that. */
vkp_result vkpi_choose_operator(vkpi_draft *draft, vkp_op op, const vkp_operator *custom,
                                const vkp_accumulator *accumulator, vkp_type natural);

static inline vkp_result vkpi_refuse_positions(vkp_op op) {
    VKPI_REQUIRE(!vkpi_op_finds_position(op), VKP_ERROR_ARGUMENT,
                 "argmin and argmax are for reduce only");
    return VKP_OK;
}

/* These check that the elements suit the accumulator, and that its results suit an output. */
vkp_result vkpi_check_operator_input(const vkpi_draft *draft, const vkpi_port *input);
vkp_result vkpi_check_operator_output(vkpi_draft *draft, const vkpi_port *output);

/* Where C puts the field of the struct accumulator that is this symbol. Vectors are arrays there.
 */
uint32_t vkpi_field_offset(const vkpi_code_form *form, const vkpi_symbol *field);

/* The words that the struct accumulator takes in a shader. */
uint32_t vkpi_struct_words(const vkpi_code_form *form);

#endif
