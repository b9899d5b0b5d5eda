/* What the libFuzzer targets share. */
#ifndef TESTS_TOOL_FUZZ_H
#define TESTS_TOOL_FUZZ_H

#include "base/pool.h"
#include "formats/source.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

static inline bool count_bytes(void *user, uint64_t offset, const void *bytes, size_t size) {
    uint64_t *total = user;
    REQUIRE(offset == *total);
    free(memcpy(resize(NULL, size), bytes, size)); /* the sanitizer checks the range */
    *total += size;
    return true;
}

/* A file that opens gives exactly the bytes that its layout promises, or a value does not fit. */
static inline void read_as_file(struct source source, const uint8_t *data, size_t size) {
    source.contents =
        (struct contents){memcpy(resize(NULL, size), data, size), size, .storage = CONTENTS_HEAP};
    uint64_t total = 0;
    if (source_open(&source))
        REQUIRE(source_read(&source, count_bytes, &total)
                    ? total == layout_bytes(&source.header.layout)
                    : strstr(failure_message(), "does not fit") != NULL);
    contents_free(&source.contents);
    pool_release();
}

#endif
