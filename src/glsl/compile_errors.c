#include "glsl/compile_errors.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

/* The length of a kind's prefix to a user's name at text, or 0. */
static size_t user_prefix_length(const char *text) {
    static const char user[] = "_user_";
    size_t digits = text[0] == 'k' ? strspn(text + 1, "0123456789") : 0;
    return digits > 0 && strncmp(text + 1 + digits, user, strlen(user)) == 0
               ? 1 + digits + strlen(user)
               : 0;
}

/* A failed check of program/expressions.glsl reads as a missing overload. */
static const char *in_plain_words(const char *message) {
    if (strstr(message, "'vkp_expected_an_integer'"))
        return "the result is a float, whose fraction the integer accumulator would drop; use a "
               "float accumulator, or convert it as in int64_t(...)";
    if (strstr(message, "'vkp_expected_"))
        return "the result does not have the components of its type";
    return message;
}

/* Where GLSL differs from what C would do. */
static const char *advice_on(const char *message) {
    if (strstr(message, "int64_t'") && strstr(message, "float"))
        return "; GLSL does not mix 64-bit integers with floats, so convert, as in float(i)";
    if (strstr(message, "no matching overloaded function") && !strstr(message, "'vkp_"))
        return "; note that GLSL's pow, exp, log, sin and their kin take no double, so convert, as "
               "in float(x)";
    return "";
}

int vkpi_reword_compile_error(void) {
    /* The first error is the cause, and reads "k<kind> <label>:<line>: error: <message>". */
    static const char marker[] = ": error: ";
    const char *log = vkp_last_error();
    const char *message = strstr(log, marker);
    if (!message)
        return -1;
    const char *start = message;
    while (start > log && start[-1] != '\n')
        start--;
    char *label;
    long kind = strtol(start + 1, &label, 10);
    const char *colon = strchr(label, ':');
    if (start[0] != 'k' || *label != ' ' || colon >= message)
        return -1;

    char text[1024];
    size_t length = 0;
    for (message += strlen(marker); *message && *message != '\n' && length + 1 < sizeof text;
         message++) {
        message += user_prefix_length(message);
        text[length++] = *message;
    }
    text[length] = '\0';
    char place[64] = "";
    memcpy(place, label + 1, vkpi_min((size_t)(colon - label - 1), sizeof place - 1));
    vkpi_set_error("%s, line %ld: %s%s", place, strtol(colon + 1, NULL, 10), in_plain_words(text),
                   advice_on(text));
    return (int)kind;
}
