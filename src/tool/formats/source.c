#include "formats/source.h"

#include "base/pool.h"
#include "base/progress.h"
#include "formats/foreign.h"
#include "formats/number.h"

#include <stdlib.h>

enum {
    PIECE_BYTES = 8 << 20
};

enum file_format format_of(const char *path) {
    const char *dot = strrchr(path, '.');
    if (dot && span_is(span_of(dot), ".npy"))
        return FORMAT_NPY;
    if (dot && (span_is(span_of(dot), ".bin") || span_is(span_of(dot), ".raw")))
        return FORMAT_RAW;
    return FORMAT_TEXT;
}

static bool open_raw(struct source *source) {
    uint32_t size = number_size(source->type);
    uint64_t count = source->contents.size / size;
    if (source->contents.size % size)
        return FAIL("its %zu bytes are not a multiple of %u, the size of %s", source->contents.size,
                    size, vkp_type_name(source->type));
    return layout_make(source->type, 1, &count, &source->header.layout);
}

static bool open_text(struct source *source) {
    struct text_survey survey;
    progress_phase("checking", source->name, source->contents.size);
    source->text = text_open(source->name, &source->contents, source->comma);
    if (!text_survey(source->text, &source->contents, &survey))
        return false;
    source->lines = survey.lines;
    vkp_type evident = survey.all_integers ? VKP_I64 : VKP_F64;
    return layout_make(source->type ? source->type : evident, 1, &survey.count,
                       &source->header.layout);
}

bool source_open(struct source *source) {
    struct span file = {source->contents.bytes, source->contents.bytes + source->contents.size};
    source->header = (struct npy_header){0};
    /* The elements of a raw file may happen to look like any signature. */
    if (source->format != FORMAT_RAW && !foreign_check_input(file))
        return FAIL_AT("%s", source->name);
    if (source->format == FORMAT_NPY)
        return npy_parse(file, &source->header) || FAIL_AT("%s", source->name);
    if (span_starts(file, NPY_MAGIC))
        return FAIL("%s: this is a .npy file, and its name must end in .npy", source->name);
    if (source->format == FORMAT_RAW)
        return open_raw(source) || FAIL_AT("%s", source->name);
    return open_text(source);
}

bool source_is_plain(const struct source *source) {
    const struct npy_header *header = &source->header;
    return source->format != FORMAT_TEXT && !header->big_endian && !header->fortran_order &&
           header->data_offset % number_size(header->layout.type) == 0;
}

/* Copies a Fortran-order array into C order. The file is read front to back, so that its pages can
 * be released as the copy grows and the two are never both in memory in full. */
static bool reorder_as_c(struct source *source) {
    const struct layout *layout = &source->header.layout;
    struct contents reordered;
    if (!contents_allocate(layout_bytes(layout), &reordered))
        return FAIL_AT("%s", source->name);
    size_t size = number_size(layout->type);
    uint64_t strides[MAX_RANK] = {0};
    uint64_t index[MAX_RANK] = {0};
    uint64_t stride = size;
    for (uint32_t axis = layout->rank; axis-- > 0; stride *= layout->shape[axis])
        strides[axis] = stride;

    progress_phase("reordering", source->name, reordered.size);
    const char *elements = source->contents.bytes + source->header.data_offset;
    for (uint64_t from = 0, to = 0; from < reordered.size; from += size) {
        memcpy(reordered.bytes + to, elements + from, size);
        for (uint32_t axis = 0; axis < layout->rank; axis++) {
            to += strides[axis];
            if (++index[axis] < layout->shape[axis])
                break;
            to -= strides[axis] * index[axis];
            index[axis] = 0;
        }
        if (from % PIECE_BYTES == 0) {
            contents_drop(&source->contents, (size_t)from);
            progress_reach(from);
        }
    }
    contents_free(&source->contents);
    source->contents = reordered;
    source->header.data_offset = 0;
    return true;
}

static void swap_bytes(const char *from, size_t bytes, size_t size, char *to) {
    for (size_t i = 0; i < bytes; i++)
        to[i] = from[i ^ (size - 1)];
}

/* Points piece at the converted bytes, and says how far the contents have been used. */
static bool read_piece(struct source *source, uint64_t offset, size_t bytes, char *buffer,
                       const char **piece, size_t *used) {
    vkp_type type = source->header.layout.type;
    if (source->format == FORMAT_TEXT) {
        *piece = buffer;
        if (!text_read(&source->text, type, bytes / number_size(type), buffer)) {
            if (!source->type && type == VKP_I64)
                failure_advise("try --type u64 or --type f64");
            return false;
        }
        *used = (size_t)(source->text.rest.at - source->contents.bytes);
        return true;
    }
    *piece = source->contents.bytes + source->header.data_offset + offset;
    *used = (size_t)(*piece - source->contents.bytes) + bytes;
    if (source->header.big_endian) {
        swap_bytes(*piece, bytes, number_size(type), buffer);
        *piece = buffer;
    }
    return true;
}

bool source_read(struct source *source, source_sink *sink, void *user) {
    if (source->header.fortran_order && !reorder_as_c(source))
        return false;
    uint64_t total = layout_bytes(&source->header.layout);
    progress_phase("reading", source->name, total);
    char *buffer = resize(NULL, size_at_most(total, PIECE_BYTES));
    bool ok = true;
    for (uint64_t offset = 0; ok && offset < total; offset += PIECE_BYTES) {
        size_t bytes = size_at_most(total - offset, PIECE_BYTES);
        const char *piece = NULL;
        size_t used = 0;
        ok = read_piece(source, offset, bytes, buffer, &piece, &used) &&
             sink(user, offset, piece, bytes);
        contents_drop(&source->contents, used);
        progress_reach(offset + bytes);
    }
    free(buffer);
    return ok;
}
