#include "formats/foreign.h"

#include "base/pool.h"

#define ZIP "an .npz, an .xlsx or another zip archive; unzip the .npy files or export a CSV file"

bool foreign_check_input(struct span file) {
    static const struct {
        const char *magic, *description;
    } formats[] = {
        {"PK\x03\x04", ZIP},
        {"PK\x05\x06", ZIP},
        {"\x1F\x8B", "compressed with gzip; unpack it first"},
        {"BZh91AY&SY", "compressed with bzip2; unpack it first"},
        {"\xFD\x37zXZ", "compressed with xz; unpack it first"},
        {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
        {"\x89HDF", "an HDF5 file; save the array as .npy"},
        {"PAR1\x15", "a Parquet file; save the column as .npy"},
        {"\xD0\xCF\x11\xE0", "an .xls or another old Office file; export a CSV file"},
    };
    for (size_t i = 0; i < LENGTH(formats); i++)
        if (span_starts(file, formats[i].magic))
            return FAIL("this is %s", formats[i].description);
    return true;
}

bool foreign_check_output(const char *path) {
    static const char *const extensions[] = {".npz", ".zip", ".xlsx", ".gz", ".bz2", ".xz", ".zst"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < LENGTH(extensions); i++)
        if (span_is(span_of(dot), extensions[i]))
            return FAIL_USAGE("%s is not an output format; use .npy, .bin or text", dot);
    return true;
}
