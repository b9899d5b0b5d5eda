/* The operations that vkprim does in GLSL of its own, in shaders/routines/. */
#ifndef VKPI_COMPILE_ROUTINES_H
#define VKPI_COMPILE_ROUTINES_H

#include "spirv/calls.h"
#include "tuning/profile.h"

typedef struct vkpi_routine {
    char name[48];     /* of its function; it tells routines apart */
    const char *file;  /* null if the operation needs no routine */
    char function[16]; /* for double_math.glsl */
    vkpi_opcode opcode;
    vkp_type operand;
    vkp_type result;
    uint32_t operand_count;
    bool in_software;
} vkpi_routine;

/* is_exact says that the operation must keep subnormals on every device. */
vkpi_routine vkpi_choose_routine(const vkpi_profile *profile, const vkpi_operation *operation,
                                 bool is_exact);

/* Takes a uint and returns false, which no compiler can know. */
vkpi_routine vkpi_never_routine(void);

vkp_result vkpi_append_routine(vkpi_text *out, const vkpi_profile *profile,
                               const vkpi_routine *routine);

#endif
