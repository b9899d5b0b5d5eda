#include "base/utf16.h"

#include "base/failure.h"

#include <stdint.h>

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    FIRST_PAIRED = 0x10000
};

bool utf16_has_mark(struct span text) {
    return span_starts(text, "\xFF\xFE") || span_starts(text, "\xFE\xFF");
}

static bool take_unit(struct span *text, bool big_endian, uint32_t *unit) {
    if (span_length(*text) < 2)
        return false;
    const unsigned char *bytes = (const unsigned char *)text->at;
    *unit = (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
    text->at += 2;
    return true;
}

static bool take_character(struct span *text, bool big_endian, uint32_t *code) {
    if (!take_unit(text, big_endian, code) || (*code - LOW_SURROGATE) >> SURROGATE_BITS == 0)
        return false;
    if ((*code - HIGH_SURROGATE) >> SURROGATE_BITS != 0)
        return true;
    uint32_t low = 0;
    if (!take_unit(text, big_endian, &low) || (low - LOW_SURROGATE) >> SURROGATE_BITS != 0)
        return false;
    *code = FIRST_PAIRED + ((*code - HIGH_SURROGATE) << SURROGATE_BITS) + (low - LOW_SURROGATE);
    return true;
}

static size_t put_character(uint32_t code, char *utf8) {
    static const uint8_t lead_of_length[] = {[1] = 0, [2] = 0xC0, [3] = 0xE0, [4] = 0xF0};
    size_t length = 1U + (code >= 0x80) + (code >= 0x800) + (code >= FIRST_PAIRED);
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        utf8[i] = (char)(0x80U | (code & 0x3FU));
    utf8[0] = (char)(lead_of_length[length] | code);
    return length;
}

bool utf16_decode(struct span text, char *utf8, size_t *length) {
    bool big_endian = span_starts(text, "\xFE\xFF");
    *length = 0;
    for (struct span rest = {text.at + 2, text.end}; rest.at < rest.end;) {
        size_t position = (size_t)(rest.at - text.at);
        uint32_t code = 0;
        if (!take_character(&rest, big_endian, &code))
            return FAIL("broken UTF-16 at byte %zu", position);
        *length += put_character(code, utf8 + *length);
    }
    return true;
}
