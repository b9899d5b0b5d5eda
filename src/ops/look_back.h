/* The end of a stage that includes parts/look_back.glsl. */
#ifndef VKPI_OPS_LOOK_BACK_H
#define VKPI_OPS_LOOK_BACK_H

#include "ops/lowering.h"

typedef struct vkpi_look_back {
    uint64_t length;
    uint32_t items; /* that a thread takes in a round */
    uint32_t rounds;
    uint32_t state_words;
    const char *include; /* the stage's #include line */
} vkpi_look_back;

vkp_result vkpi_end_look_back(vkpi_lowering *l, const vkpi_look_back *look_back);

#endif
