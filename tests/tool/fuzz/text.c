#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* The length picks the type, so that every byte of a seed stays text. */
    struct source source = {"fuzz", FORMAT_TEXT, .type = (vkp_type)(size % (VKP_F64 + 1))};
    for (source.comma = COMMA_UNSTATED; source.comma <= COMMA_THOUSANDS; source.comma++)
        read_as_file(source, data, size);
    return 0;
}
