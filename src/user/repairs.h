/* Only the compiler knows the types and scopes of the user's code. So the code is first compiled
 * as it stands, and a token is read in another way only where the compiler refused it. What is
 * valid GLSL therefore keeps its meaning. */
#ifndef VKPI_USER_REPAIRS_H
#define VKPI_USER_REPAIRS_H

#include "user/script.h"

/* Marks the pieces that the log complains of, which was made with a token on each line. If its
 * first error has no repair, that becomes the current error. */
vkp_result vkpi_repair(vkpi_script *script, const char *log);

#endif
