/* What the tests of the tool's parsers share. They need no device. */
#ifndef TESTS_TOOL_PARSER_TEST_H
#define TESTS_TOOL_PARSER_TEST_H

#include "base/pool.h"
#include "base/span.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static inline void assert_refused(bool accepted, const char *input, const char *reason) {
    if (accepted)
        fail_msg("\"%s\" was accepted", input);
    if (!strstr(failure_message(), reason))
        fail_msg("\"%s\" gave \"%s\", without \"%s\"", input, failure_message(), reason);
}

static inline void assert_accepted(bool accepted, const char *input) {
    if (!accepted)
        fail_msg("\"%s\" gave \"%s\"", input, failure_message());
}

#endif
