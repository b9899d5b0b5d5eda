#include "base/contents.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/shrinkage.h"
#include "base/utf16.h"
#include "system/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    /* Smaller files are read, since a process may hold only some 65,000 mappings. */
    SMALLEST_MAPPED = 16 << 20,
    FIRST_READ = 4096,
    /* A stream is kept in memory, so one that never ends has to be cut off. */
    STREAM_LIMIT_GIB = 2
};

static bool hold_mapping(void *bytes, size_t size, struct contents *contents) {
    if (!bytes)
        return FAIL("cannot map %zu bytes: %s", size, strerror(errno));
    *contents = (struct contents){.bytes = bytes, .size = size, .storage = CONTENTS_MAPPED};
    return true;
}

static bool fits_addresses(uint64_t size) {
    return size <= PTRDIFF_MAX ||
           FAIL("%" PRIu64 " bytes are too many for a %zu-bit program", size, 8 * sizeof(size_t));
}

/* expected is the size of a regular file, and 0 for a stream. */
static bool read_to_end(FILE *stream, size_t expected, struct contents *contents) {
    size_t limit = expected + ((size_t)STREAM_LIMIT_GIB << 30);
    size_t capacity = expected + FIRST_READ;
    contents->storage = CONTENTS_HEAP;
    for (;;) {
        contents->bytes = resize(contents->bytes, capacity);
        contents->size +=
            fread(contents->bytes + contents->size, 1, capacity - contents->size, stream);
        if (contents->size < capacity)
            return !ferror(stream) || FAIL("%s", strerror(errno));
        if (contents->size > limit)
            return FAIL("the stream has more than %d GiB, the limit for a pipe; if it does end, "
                        "save it to a file first",
                        STREAM_LIMIT_GIB);
        capacity = capacity < limit / 2 ? 2 * capacity : limit + 1;
    }
}

static bool read_stream(FILE *stream, const char *path, struct contents *contents) {
    struct file_status status;
    if (!system_status_of(stream, &status))
        return FAIL("%s", strerror(errno));
    contents->from_stream = status.kind != FILE_IS_REGULAR;
    if (!contents->from_stream && !fits_addresses(status.size))
        return false;
    size_t size = contents->from_stream ? 0 : (size_t)status.size;
    /* Standard input may be a file whose beginning another program has already consumed. */
    if (size < SMALLEST_MAPPED || ftell(stream) != 0)
        return read_to_end(stream, size, contents);
    if (!hold_mapping(system_map_file(stream, size), size, contents))
        return false;
    shrinkage_watch(path, &status, contents->bytes);
    return true;
}

static bool read_standard_input(const char *path, struct contents *contents) {
    static bool already_read;
    if (already_read)
        return FAIL_USAGE("can be read only once");
    already_read = true;
    if (system_is_terminal(stdin))
        progress_stop(); /* The progress line would overwrite what the user types. */
    bool ok = read_stream(stdin, path, contents);
    contents->from_stream = true;
    return ok;
}

static bool read_path(const char *path, struct contents *contents) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return FAIL("%s", strerror(errno));
    bool ok = read_stream(stream, path, contents);
    fclose(stream);
    return ok;
}

bool contents_read(const char *path, struct contents *contents) {
    *contents = (struct contents){0};
    if (path_is_standard(path) ? read_standard_input(path, contents) : read_path(path, contents))
        return true;
    contents_free(contents);
    return FAIL_AT("%s", path_name(path));
}

static bool decode_utf16(struct contents *contents) {
    struct contents decoded = {resize(NULL, contents->size / 2 * 3), 0, CONTENTS_HEAP,
                               contents->from_stream};
    bool ok = utf16_decode(contents_text(contents), decoded.bytes, &decoded.size);
    contents_free(contents);
    *contents = decoded;
    return ok;
}

bool contents_read_text(const char *path, struct contents *contents) {
    if (!contents_read(path, contents))
        return false;
    if (!utf16_has_mark(contents_text(contents)) || decode_utf16(contents))
        return true;
    contents_free(contents);
    return FAIL_AT("%s", path_name(path));
}

bool contents_allocate(uint64_t size, struct contents *contents) {
    return fits_addresses(size) &&
           hold_mapping(system_map_memory((size_t)size), (size_t)size, contents);
}

struct span contents_text(const struct contents *contents) {
    struct span text = {contents->bytes, contents->bytes + contents->size};
    span_take(&text, "\xEF\xBB\xBF");
    return text;
}

void contents_drop(const struct contents *contents, size_t end) {
    if (contents->storage == CONTENTS_MAPPED)
        system_drop_pages(contents->bytes, end - end % system_page_size());
}

void contents_free(struct contents *contents) {
    if (contents->storage == CONTENTS_MAPPED) {
        shrinkage_forget_addresses(contents->bytes);
        system_unmap(contents->bytes, contents->size);
    } else if (contents->storage == CONTENTS_HEAP) {
        free(contents->bytes);
    }
    *contents = (struct contents){0};
}
