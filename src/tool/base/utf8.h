/* Messages quote paths and file contents, which may hold any bytes. This makes them valid UTF-8 by
 * writing each byte that is not part of a character as an escape, such as \xe9. */
#ifndef TOOL_UTF8_H
#define TOOL_UTF8_H

#include <stddef.h>

/* Writes as many whole characters and escapes as fit in buffer, and a null. */
void utf8_escape_into(char *buffer, size_t capacity, const char *text);

/* The result is in the pool. */
const char *utf8_escape(const char *text);

#endif
