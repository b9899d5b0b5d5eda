#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as_file((struct source){.name = "fuzz", .format = FORMAT_NPY}, data, size);
    return 0;
}
