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

typedef struct vkpi_expression {
    const char *label; /* static; names it in errors */
    const char *text;
    vkp_type subject;  /* the type of its x or a */
    vkp_type type;     /* that it is converted to; 0 for the struct K_VALUE */
    bool is_integer;   /* a float is refused instead of truncated */
    bool is_condition; /* anything but zero becomes 1 */
} vkpi_expression;

/* The body of a function that returns the expression, after its parameters. */
void vkpi_emit_returning(vkpi_lowering *l, const vkpi_expression *expression);

/* Whether the driver caps loops and the text, which may be null, has some. */
bool vkpi_spends_loop_budget(const vkpi_lowering *l, const char *text);

#endif
