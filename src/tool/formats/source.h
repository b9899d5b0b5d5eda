/* An input file of any format: first its type and shape, then its elements piece by piece. */
#ifndef TOOL_SOURCE_H
#define TOOL_SOURCE_H

#include "formats/npy.h"
#include "formats/text.h"

enum file_format {
    FORMAT_TEXT,
    FORMAT_NPY,
    FORMAT_RAW
};

/* By the extension. */
enum file_format format_of(const char *path);

struct source {
    const char *name;
    enum file_format format;
    struct contents contents;
    vkp_type type; /* required for raw, optional for text, ignored for .npy */
    enum comma_role comma;

    /* Set by source_open. */
    struct npy_header header; /* for every format */
    struct text_reader text;
    struct text_lines lines;
};

/* Receives elements in order, little-endian and in C order. */
typedef bool source_sink(void *user, uint64_t offset, const void *bytes, size_t size);

bool source_open(struct source *source);

/* Whether the elements can be used where they lie, at header.data_offset. */
bool source_is_plain(const struct source *source);

/* Call once. Gives back the memory of the contents as it goes. */
bool source_read(struct source *source, source_sink *sink, void *user);

#endif
