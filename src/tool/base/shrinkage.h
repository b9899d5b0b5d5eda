/* Notices when another process shortens a file that the tool has mapped. Reading a lost page
 * faults, and the lost part of the last page reads as zeros. Both become an error with the file's
 * name. */
#ifndef TOOL_SHRINKAGE_H
#define TOOL_SHRINKAGE_H

#include "system/system.h"

/* Call once the whole file is mapped at bytes. From then on, a fault there ends the process with a
 * message. The path "-" is standard input. */
void shrinkage_watch(const char *path, const struct file_status *status, const void *bytes);

/* Call before unmapping, since the addresses may be used again. */
void shrinkage_forget_addresses(const void *bytes);

/* Fails if a file that was mapped at any time is now shorter than it was then. */
bool shrinkage_check(void);

#endif
