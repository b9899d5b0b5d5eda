/* A line on the terminal that says what long work is doing. Elsewhere nothing is shown. */
#ifndef TOOL_PROGRESS_H
#define TOOL_PROGRESS_H

#include "base/failure.h"

#include <stdint.h>

void progress_start(void);
/* The strings must last until progress_stop. With a total of 0 only the time is shown. */
void progress_phase(const char *verb, const char *subject, uint64_t total);
void progress_reach(uint64_t done);
/* Prints a remark on stderr, terminal or not. */
VKPI_PRINTF(1) void progress_note(const char *format, ...);
/* Wipes the line. Call it before printing anything else; calling it again does nothing. */
void progress_stop(void);

#endif
