/* The end of a stage that includes shaders/parts/look_back.glsl. */
#ifndef VKPI_LOWER_LOOK_BACK_H
#define VKPI_LOWER_LOOK_BACK_H

#include "lower/lowering.h"

typedef struct vkpi_look_back {
    uint32_t items; /* that a thread takes in a round */
    uint32_t rounds;
    uint32_t state_words;
    bool is_float_sum;
} vkpi_look_back;

/* It also sets the inputs of operators/collectives.glsl. */
vkp_result vkpi_end_look_back(vkpi_lowering *l, const vkpi_look_back *look_back);

#endif
