#include "base/contents.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/shrinkage.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Smaller files are read, since a process may hold only some 65,000 mappings. */
    SMALLEST_MAPPED = 16 << 20,
    FIRST_READ = 4096,
    /* A stream is kept in memory, so one that never ends has to be cut off. */
    STREAM_LIMIT_GIB = 2
};

static bool map(int descriptor, size_t size, struct contents *contents) {
    void *bytes = descriptor < 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return FAIL("cannot map %zu bytes: %s", size, strerror(errno));
    *contents = (struct contents){.bytes = bytes, .size = size, .storage = CONTENTS_MAPPED};
    return true;
}

/* expected is the size of a regular file, and 0 for a stream. */
static bool read_to_end(int descriptor, size_t expected, struct contents *contents) {
    size_t limit = expected + ((size_t)STREAM_LIMIT_GIB << 30);
    size_t capacity = expected + FIRST_READ;
    contents->storage = CONTENTS_HEAP;
    contents->bytes = resize(NULL, capacity);
    for (;;) {
        ssize_t got = read(descriptor, contents->bytes + contents->size, capacity - contents->size);
        if (got == 0)
            return true;
        if (got < 0)
            return FAIL("%s", strerror(errno));
        contents->size += (size_t)got;
        if (contents->size > limit)
            return FAIL("the stream has more than %d GiB, the limit for a pipe; if it does end, "
                        "save it to a file first",
                        STREAM_LIMIT_GIB);
        if (contents->size == capacity) {
            capacity = capacity < limit / 2 ? 2 * capacity : limit + 1;
            contents->bytes = resize(contents->bytes, capacity);
        }
    }
}

static bool read_descriptor(int descriptor, const char *path, struct contents *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return FAIL("%s", strerror(errno));
    contents->from_stream = !S_ISREG(status.st_mode);
    size_t size = contents->from_stream ? 0 : (size_t)status.st_size;
    /* Standard input may be a file whose beginning another program has already consumed. */
    if (size < SMALLEST_MAPPED || lseek(descriptor, 0, SEEK_CUR) != 0)
        return read_to_end(descriptor, size, contents);
    if (!map(descriptor, size, contents))
        return false;
    shrinkage_watch(path, &status, contents->bytes);
    return true;
}

static bool read_standard_input(const char *path, struct contents *contents) {
    static bool already_read;
    if (already_read)
        return FAIL_USAGE("can be read only once");
    already_read = true;
    if (isatty(STDIN_FILENO))
        progress_stop(); /* The progress line would overwrite what the user types. */
    bool ok = read_descriptor(STDIN_FILENO, path, contents);
    contents->from_stream = true;
    return ok;
}

static bool read_path(const char *path, struct contents *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL("%s", strerror(errno));
    bool ok = read_descriptor(descriptor, path, contents);
    close(descriptor);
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
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return FAIL("cannot decode UTF-16: %s", strerror(errno));
    size_t room = contents->size / 2 * 3;
    struct contents decoded = {resize(NULL, room), 0, CONTENTS_HEAP, contents->from_stream};
    char *from = contents->bytes;
    char *to = decoded.bytes;
    size_t left = contents->size;
    bool ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    decoded.size = (size_t)(to - decoded.bytes);
    size_t stop = contents->size - left;
    contents_free(contents);
    *contents = decoded;
    return ok || FAIL("broken UTF-16 at byte %zu", stop);
}

bool contents_read_text(const char *path, struct contents *contents) {
    if (!contents_read(path, contents))
        return false;
    struct span text = contents_text(contents);
    if (!(span_starts(text, "\xFF\xFE") || span_starts(text, "\xFE\xFF")) || decode_utf16(contents))
        return true;
    contents_free(contents);
    return FAIL_AT("%s", path_name(path));
}

bool contents_allocate(size_t size, struct contents *contents) {
    return map(-1, size, contents);
}

struct span contents_text(const struct contents *contents) {
    struct span text = {contents->bytes, contents->bytes + contents->size};
    span_take(&text, "\xEF\xBB\xBF");
    return text;
}

void contents_drop(const struct contents *contents, size_t end) {
    if (contents->storage == CONTENTS_MAPPED)
        madvise(contents->bytes, end - end % (size_t)sysconf(_SC_PAGESIZE), MADV_DONTNEED);
}

void contents_free(struct contents *contents) {
    if (contents->storage == CONTENTS_MAPPED) {
        shrinkage_forget_addresses(contents->bytes);
        munmap(contents->bytes, contents->size);
    } else if (contents->storage == CONTENTS_HEAP) {
        free(contents->bytes);
    }
    *contents = (struct contents){0};
}
