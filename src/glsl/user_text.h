/* Copies the user's GLSL into a kind. It cannot leave its place or touch another kind: brackets
 * and conditionals must balance, and the names that it declares become the kind's own. */
#ifndef VKPI_GLSL_USER_TEXT_H
#define VKPI_GLSL_USER_TEXT_H

#include "glsl/templates.h"
#include "glsl/tokens.h"

/* Before each of the user's names in a shader. */
#define VKPI_USER_PREFIX "k" VKPI_KIND_MARK "_user_"

typedef struct vkpi_user_name {
    const char *text;
    size_t length;
    bool is_view;
    /* While a local variable has this view's name: 1 + the braces around that variable. */
    uint32_t hidden_from_depth;
} vkpi_user_name;

/* The user's names in one kind. They point into the texts given. */
typedef struct vkpi_user_scope {
    const vkpi_host *host;
    VKPI_ARRAY(vkpi_user_name) names;
} vkpi_user_scope;

typedef enum vkpi_user_form {
    VKPI_USER_EXPRESSION,
    VKPI_USER_WIDE_EXPRESSION, /* of 64-bit values, so its fractions are doubles */
    VKPI_USER_STATEMENTS,
    VKPI_USER_DECLARATIONS
} vkpi_user_form;

/* Fails unless name is an identifier that the user may choose. */
vkp_result vkpi_check_user_name(const char *name);

/* The parameters of generated functions, such as k_user_x, are renamed like the user's own names,
 * so that they hide a helper's global as they would in plain GLSL. */
vkp_result vkpi_declare_parameters(vkpi_user_scope *scope);

/* Declares a value or a kernel's view, and appends its name in the shader. */
vkp_result vkpi_append_user_name(vkpi_text *out, vkpi_user_scope *scope, const char *name,
                                 bool is_view);

/* label names the text in compile errors. */
vkp_result vkpi_append_user_text(vkpi_text *out, vkpi_user_scope *scope, const char *text,
                                 vkpi_user_form form, const char *label);

#endif
