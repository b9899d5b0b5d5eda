/* Formats that hold arrays or tables but that the tool neither reads nor writes. */
#ifndef TOOL_FOREIGN_H
#define TOOL_FOREIGN_H

#include "base/span.h"

/* Fails, naming the format and what to do, if the file starts like one of them. */
bool foreign_check_input(struct span file);

/* Fails if the path promises an archive, since the tool would write plain text there. */
bool foreign_check_output(const char *path);

#endif
