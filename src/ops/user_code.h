/* The user's names, values and expressions in a stage. */
#ifndef VKPI_OPS_USER_CODE_H
#define VKPI_OPS_USER_CODE_H

#include "ops/lowering.h"

#include <vkprim/kernel.h>

/* The names of one member, checked as they are added. */
typedef struct vkpi_names {
    const char *reserved; /* with a space after each */
    const char *items[VKP_MAX_KERNEL_VIEWS + VKP_MAX_KERNEL_VALUES];
    uint32_t count;
} vkpi_names;

vkp_result vkpi_add_name(vkpi_names *names, const char *name);

/* Binds the listed values, up to capacity or the first null name, into bound. */
vkp_result vkpi_bind_user_values(vkpi_lowering *l, const vkp_named_value *values, uint32_t capacity,
                                 vkpi_names *names, vkpi_value *bound, uint32_t *count);

/* Declares them, then the helpers (which may be null), which can use them. */
void vkpi_emit_user_scope(vkpi_lowering *l, const vkp_named_value *values, const vkpi_value *bound,
                          uint32_t count, const char *helpers);

/* The body of a function, after its parameters: returns the expression as the given type, or as it
 * is for type 0, the struct K_VALUE. label is static, and names it in errors. */
void vkpi_emit_returning(vkpi_lowering *l, const char *label, const char *expression,
                         vkp_type type);

/* Whether the driver caps loops and the text, which may be null, has some. */
bool vkpi_spends_loop_budget(const vkpi_lowering *l, const char *text);

#endif
