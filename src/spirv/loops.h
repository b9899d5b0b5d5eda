/* What is done to a module's loops, and how large the module is once a driver has inlined it. */
#ifndef VKPI_SPIRV_LOOPS_H
#define VKPI_SPIRV_LOOPS_H

#include "spirv/module.h"

/* A loop of the form `[[unroll]] for (uint i = first; i < end; i += step)`, with constant numbers,
 * whose body neither changes i, breaks nor continues. */
typedef struct vkpi_counted_loop {
    uint32_t variable;
    uint32_t type;
    uint32_t first;
    uint32_t step;
    uint32_t trips;
    const uint32_t *body;      /* its first label */
    const uint32_t *increment; /* the label that follows it */
    const uint32_t *after;     /* the label that follows the loop */
} vkpi_counted_loop;

/* Whether such a loop starts at this instruction, which is then the store that sets its variable.
 */
bool vkpi_match_counted_loop(const vkpi_module *module, const uint32_t *at,
                             vkpi_counted_loop *loop);

typedef struct vkpi_code_size {
    uint64_t instructions;
    uint64_t array_bytes; /* that each invocation has to itself */
    uint64_t forks;       /* switches, and ifs that have an else */
} vkpi_code_size;

/* The size of main with every call inlined and every counted loop written out. A loop that would
 * grow too large loses its [[unroll]], so that heavy users' code is not copied many times. Fails if
 * calls nest too deeply. */
vkp_result vkpi_measure_code(vkpi_module *module, vkpi_code_size *size);

/* Takes [[unroll]] from each loop that would have more than a few forks once it is written out. */
vkp_result vkpi_keep_forking_loops_rolled(vkpi_module *module);

/* Writes the counted loops out. Drivers take [[unroll]] for a hint and some ignore it in a large
 * shader, where arrays then leave their registers and shuffles wait for each other. */
void vkpi_unroll_loops(vkpi_module *module);

/* Gives each loop a second way out, at its top, which is never taken. `never` is a function that
 * returns false for any number, in a way that no compiler can see. */
void vkpi_add_loop_exits(vkpi_module *module, uint32_t never);

#endif
