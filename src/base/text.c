#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

bool vkpi_string_is_one_of(vkpi_string string, const char *words) {
    while (*words) {
        vkpi_string word = {words, strcspn(words, " ")};
        if (vkpi_strings_equal(string, word))
            return true;
        words += word.length + 1;
    }
    return false;
}

bool vkpi_string_contains(vkpi_string string, const char *part) {
    for (; string.length > 0; string.text++, string.length--) {
        if (vkpi_string_starts_with(string, part))
            return true;
    }
    return false;
}

void vkpi_text_print(vkpi_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = vkpi_text_extend(text, length);
    if (!end)
        return;
    va_start(arguments, format);
    (void)vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
}

void vkpi_text_free(vkpi_text *text) {
    vkpi_free(text->host, text->items);
    *text = (vkpi_text){.host = text->host};
}
