/* Files that appear whole or not at all: each is written under a temporary name beside its
 * target, and all are renamed together. An exit or an interrupt before that removes them. */
#ifndef TOOL_STAGING_H
#define TOOL_STAGING_H

#include <stdbool.h>
#include <stdio.h>

/* Call once, before any other thread starts. */
bool staging_watch_signals(void);

/* The caller closes the stream. target must last until the commit or the discard. */
bool staging_create(const char *target, FILE **stream);
bool staging_commit(void);
void staging_discard(void);

#endif
