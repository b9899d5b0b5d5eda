#include "base/utf8.h"

#include "base/pool.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    ESCAPE_LENGTH = sizeof "\\x00" - 1
};

/* The length of the character that text starts with, or 0 if those bytes are not UTF-8. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xC0 || text[0] >= 0xF8)
        return 0;
    size_t length = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0U) != 0x80U)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least_of_length[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

void utf8_escape_into(char *buffer, size_t capacity, const char *text) {
    size_t used = 0;
    while (*text) {
        size_t length = character_length((const unsigned char *)text);
        size_t written = length ? length : ESCAPE_LENGTH;
        if (used + written >= capacity)
            break;
        if (length)
            memcpy(buffer + used, text, length);
        else
            snprintf(buffer + used, capacity - used, "\\x%02x", (unsigned char)*text);
        text += length ? length : 1;
        used += written;
    }
    buffer[used] = '\0';
}

const char *utf8_escape(const char *text) {
    size_t capacity = strlen(text) * ESCAPE_LENGTH + 1;
    char *buffer = pool_allocate(capacity);
    utf8_escape_into(buffer, capacity, text);
    return buffer;
}
