/* From the compiler's log to a message. */
#ifndef VKPI_GLSL_COMPILE_ERRORS_H
#define VKPI_GLSL_COMPILE_ERRORS_H

/* Rewords the compiler's log, the current error, in the user's terms. Returns the number of the
 * kind that it is about, or -1. */
int vkpi_reword_compile_error(void);

#endif
