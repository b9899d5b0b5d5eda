#include "base/span.h"

#include "base/pool.h"

#include <stdio.h>

enum {
    QUOTED_BYTES = 48
};

const char *span_quote(struct span text) {
    size_t length = span_length(text);
    bool shortened = length > QUOTED_BYTES;
    if (shortened) {
        length = QUOTED_BYTES;
        while (length > 0 && ((unsigned char)text.at[length] & 0xC0U) == 0x80U)
            length--; /* The cut must not split a UTF-8 character. */
    }
    char visible[QUOTED_BYTES * sizeof "\\x00"];
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text.at[i];
        if (byte < ' ' || byte == 0x7F)
            used += (size_t)snprintf(visible + used, sizeof visible - used, "\\x%02x", byte);
        else
            visible[used++] = (char)byte;
    }
    visible[used] = '\0';
    return pool_format("'%s%s'", visible, shortened ? "..." : "");
}
