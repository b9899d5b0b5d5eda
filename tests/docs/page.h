/* The docs' examples call vkprim directly, so their arrays are moved by hand.
 * These files must compile as C++ too; snippets.py checks that. */
#ifndef DOCS_PAGE_H
#define DOCS_PAGE_H

#include "support/arrays.h"
#include "support/harness.h"

/* C++ has no compound literals. */
#ifdef __cplusplus
#include <vector>

template <typename... Numbers> std::vector<double> scalars(Numbers... numbers) {
    return {static_cast<double>(numbers)...};
}

#undef ARRAY
#undef assert_array
#define SCALARS_OF(...) scalars(__VA_ARGS__).data(), scalars(__VA_ARGS__).size()
#define ARRAY(type, ...) array_of(type, SCALARS_OF(__VA_ARGS__))
#define assert_array(view, ...) assert_array_holds(view, SCALARS_OF(__VA_ARGS__))
#endif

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
