/* A file's bytes in memory. Large files are mapped, so that opening one costs nothing. */
#ifndef TOOL_CONTENTS_H
#define TOOL_CONTENTS_H

#include "base/span.h"

#include <stdint.h>

enum contents_storage {
    CONTENTS_BORROWED,
    CONTENTS_HEAP,
    CONTENTS_MAPPED
};

struct contents {
    char *bytes;
    size_t size;
    enum contents_storage storage;
    bool from_stream; /* standard input, a pipe or a device, which cannot be read again */
};

/* The path "-" is standard input. The path must last as long as the run. */
bool contents_read(const char *path, struct contents *contents);
/* Likewise, and turns UTF-16 with a byte-order mark into UTF-8. */
bool contents_read_text(const char *path, struct contents *contents);
/* Writable memory that contents_drop can give back piece by piece. */
bool contents_allocate(uint64_t size, struct contents *contents);

/* The text without its byte-order mark. */
struct span contents_text(const struct contents *contents);

/* Releases the mapped pages before end. A file's pages are loaded again if they are read later, but
 * what was written to memory from contents_allocate is lost. */
void contents_drop(const struct contents *contents, size_t end);
void contents_free(struct contents *contents);

#endif
