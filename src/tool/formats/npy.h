/* The header of NumPy's .npy format, versions 1 to 3. */
#ifndef TOOL_NPY_H
#define TOOL_NPY_H

#include "base/span.h"
#include "formats/layout.h"

#include <stdio.h>

#define NPY_MAGIC "\x93NUMPY"
#define NPY_LACKS_BF16 ".npy has no bf16, so keep it in a raw file (.bin, .raw) or as text"

struct npy_header {
    struct layout layout;
    size_t data_offset;
    bool big_endian;
    bool fortran_order;
};

/* file is the whole file, whose size must be what the header promises. */
bool npy_parse(struct span file, struct npy_header *header);

/* The caller checks the stream for errors. */
void npy_write_header(const struct layout *layout, FILE *stream);

#endif
