/* Reads the compiler's log, and puts it in the user's terms. */
#ifndef VKPI_USER_DIAGNOSTICS_H
#define VKPI_USER_DIAGNOSTICS_H

#include "user/code.h"

typedef struct vkpi_diagnostic {
    vkpi_text_role role; /* VKPI_TEXT_ROLES for the generated code around the user's */
    uint32_t line;
    vkpi_string message;
} vkpi_diagnostic;

/* Reads the next error, and moves log past it. */
bool vkpi_next_diagnostic(const char **log, vkpi_diagnostic *diagnostic);

/* Makes it the current error, at that line of the user's, and returns VKP_ERROR_COMPILE. */
vkp_result vkpi_report_diagnostic(const vkpi_diagnostic *diagnostic, uint32_t line);

#endif
