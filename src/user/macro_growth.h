/* The preprocessor cannot be stopped, and forty macros that each use the next twice would fill the
 * memory. So the size of a text's expansion is worked out first. */
#ifndef VKPI_USER_MACRO_GROWTH_H
#define VKPI_USER_MACRO_GROWTH_H

#include "base/text.h"

enum {
    VKPI_MAX_TOKENS = 1 << 20
};

/* Fails if the text's macros nest too deeply or expand to too many tokens. It takes every branch
 * of an #if, and so errs on the high side. */
vkp_result vkpi_check_macro_growth(const vkpi_host *host, const char *text);

#endif
