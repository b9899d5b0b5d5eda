/* Replaces instructions by calls: of imported functions, and of routines that vkprim has in place
 * of an operation that drivers get wrong or that Vulkan leaves undefined. */
#ifndef VKPI_SPIRV_CALLS_H
#define VKPI_SPIRV_CALLS_H

#include "spirv/module.h"

/* An operation on scalars, or on each component of vectors. */
typedef struct vkpi_operation {
    vkpi_opcode opcode;
    const char
        *import;     /* for SPV_EXT_INST: a name that the module does not define, or "" for pow */
    vkp_type result; /* both are scalars */
    vkp_type operand;
    uint32_t operand_count;
    uint32_t within; /* the id of the function that has the operation */
} vkpi_operation;

/* Sets function to the routine for the operation, or leaves it 0. It may link the routine into the
 * module. A routine takes scalars, as const parameters. */
typedef vkp_result vkpi_routine_finder(void *user, const vkpi_operation *operation,
                                       uint32_t *function);

/* The routines themselves are left as they are. */
vkp_result vkpi_insert_calls(vkpi_module *module, vkpi_routine_finder *find, void *user);

#endif
