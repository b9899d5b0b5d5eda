/* Single numbers, between text and memory. The tool never leaves the C locale. */
#ifndef TOOL_NUMBER_H
#define TOOL_NUMBER_H

#include "base/span.h"

#include <vkprim/types.h>

enum number_form {
    NOT_A_NUMBER,
    NUMBER_INTEGER, /* -5, +5, 0xFF */
    NUMBER_REAL     /* 5.0, 1e3, nan, -inf */
};

enum {
    NUMBER_TEXT_SIZE = 32
};

/* In bytes, and never 0: the tool's types are all valid. */
static inline uint32_t number_size(vkp_type type) {
    uint32_t size = vkp_type_size(type);
    return size != 0 ? size : 1;
}

enum number_form number_form(struct span text);

/* Stores one scalar. Integers are exact, so 1e3 is one and 1.5 is refused; floats are rounded to
 * nearest, and refused if that makes them infinite. */
bool number_parse(struct span text, vkp_type type, void *value);

/* Writes digits that read back as the same value, without a null, and returns their length. */
size_t number_format(vkp_type type, const void *value, char text[NUMBER_TEXT_SIZE]);

/* Steps past a plus or a minus, also Unicode's, and says whether it was a minus. */
bool number_take_sign(struct span *text);

#endif
