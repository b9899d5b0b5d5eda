/* The docs' examples call vkprim directly, so their arrays are moved by hand. */
#ifndef DOCS_PAGE_H
#define DOCS_PAGE_H

#include "support/arrays.h"
#include "support/harness.h"

#define assert_device(view, ...)                                                                   \
    do {                                                                                           \
        array_download(view);                                                                      \
        assert_array(view, __VA_ARGS__);                                                           \
    } while (0)

static inline vkp_context *uploaded(void) {
    arrays_upload();
    return test_context();
}

#endif
