#include "user/diagnostics.h"

#include "base/numbers.h"
#include "user/rewrite.h"

#include <stdlib.h>

/* An error reads "<label>:<line>: error: <message>". */
bool vkpi_next_diagnostic(const char **log, vkpi_diagnostic *diagnostic) {
    static const char marker[] = ": error: ";
    const char *message = strstr(*log, marker);
    if (!message)
        return false;
    const char *start = message;
    while (start > *log && start[-1] != '\n')
        start--;
    vkpi_string label = {start, strcspn(start, ":")};
    message += strlen(marker);
    *diagnostic = (vkpi_diagnostic){.line = (uint32_t)strtoul(start + label.length + 1, NULL, 10),
                                    .message = {message, strcspn(message, "\n")}};
    while (diagnostic->role < VKPI_TEXT_ROLES &&
           !vkpi_string_is(label, vkpi_text_label(diagnostic->role)))
        diagnostic->role++;
    *log = message + diagnostic->message.length;
    return true;
}

/* Errors about what vkprim put around the user's text. */
static const char *in_plain_words(vkpi_string message) {
    static const struct {
        const char *mention, *meaning;
    } meanings[] = {
        {"'vkp_result'", "the result is no scalar or vector"},
        {"'vkp_wrapped'", "the result is no Acc"},
        {"'vkp_index'", "an index must be an integer; convert it as in int(floor(...))"},
        {"'vkp_as_float'", "the operands' types do not fit together"},
        {"vkp_bound", "a view must be followed by [index] or .length()"},
    };
    for (size_t i = 0; i < VKPI_LENGTH(meanings); i++) {
        if (vkpi_string_contains(message, meanings[i].mention))
            return meanings[i].meaning;
    }
    return NULL;
}

static const char *advice_on(const vkpi_diagnostic *d) {
    if (vkpi_string_contains(d->message, "not enough data provided"))
        return "; a vector has too few components";
    if (vkpi_string_contains(d->message, "wrong operand types") && !vkpi_is_expression(d->role) &&
        vkpi_string_contains(d->message, "float") && vkpi_string_contains(d->message, "int"))
        return "; plain GLSL does not mix these, so convert, as in float(i)";
    if (vkpi_string_contains(d->message, "no matching overloaded function") &&
        vkpi_is_expression(d->role))
        return "; if it takes a narrower type than an argument has, convert that, as in "
               "uint8_t(x + 1)";
    return "";
}

vkp_result vkpi_report_diagnostic(const vkpi_diagnostic *diagnostic, uint32_t line) {
    char text[VKPI_MESSAGE_CAPACITY / 2];
    size_t length = 0;
    for (vkpi_string rest = diagnostic->message; rest.length > 0 && length + 1 < sizeof text;) {
        size_t skipped = vkpi_string_starts_with(rest, VKPI_RENAMED) ? strlen(VKPI_RENAMED) : 0;
        if (skipped == 0)
            text[length++] = rest.text[skipped++];
        rest = (vkpi_string){rest.text + skipped, rest.length - skipped};
    }
    text[length] = '\0';
    const char *meaning = in_plain_words(diagnostic->message);
    vkpi_set_error("%s%s", meaning ? meaning : text, meaning ? "" : advice_on(diagnostic));
    return diagnostic->role < VKPI_TEXT_ROLES
               ? vkpi_blame_line(VKP_ERROR_COMPILE, diagnostic->role, line)
               : VKP_ERROR_COMPILE;
}
