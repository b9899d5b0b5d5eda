/* UTF-16 text, which PowerShell and spreadsheets write. */
#ifndef TOOL_UTF16_H
#define TOOL_UTF16_H

#include "base/span.h"

bool utf16_has_mark(struct span text);

/* Writes text, which starts with a byte-order mark, as UTF-8. That takes at most three bytes for
 * every two. */
bool utf16_decode(struct span text, char *utf8, size_t *length);

#endif
