#include "engine/results.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/staging.h"
#include "formats/foreign.h"
#include "formats/number.h"
#include "system/system.h"

#include <errno.h>
#include <stdlib.h>

enum {
    PIECE_BYTES = 8 << 20,
    LINES_BYTES = 16 << 10
};

enum route {
    ROUTE_STAGED,
    ROUTE_STREAM, /* a pipe or a device, which a rename would replace */
    ROUTE_STDOUT
};

struct result {
    struct array *array;
    const char *path;
    const struct file *file;
    enum route route;
    struct result *next;
};

static bool choose_route(const char *path, const struct file *file, enum route *route) {
    struct file_status target;
    struct file_status out;
    *route = ROUTE_STAGED;
    if (system_status_at(path, &target)) {
        if (target.kind == FILE_IS_DIRECTORY)
            return FAIL("%s", strerror(EISDIR));
        if (system_status_of(stdout, &out) && is_same_file(&out, &target))
            *route = ROUTE_STDOUT;
        else if (!system_may_write(path))
            return FAIL("%s", strerror(errno));
        else if (target.kind == FILE_IS_STREAM)
            *route = ROUTE_STREAM;
    } else if (errno != ENOENT) {
        return FAIL("%s", strerror(errno));
    }
    const char *directory = path_directory(file->canonical_path);
    return *route != ROUTE_STAGED || system_may_write(*directory ? directory : ".") ||
           FAIL("%s", strerror(errno));
}

bool results_add(struct results *results, struct files *files, const char *path,
                 struct array *array) {
    struct result *result = pool_allocate(sizeof *result);
    *result = (struct result){array, "stdout", .route = ROUTE_STDOUT};
    if (path && !path_is_standard(path)) {
        struct file *file = files_find(files, path);
        file->result = array;
        array->name = result->path = path;
        if (file->is_temporary)
            return true;
        if (array->layout.type == VKP_BF16 && format_of(path) == FORMAT_NPY)
            return FAIL_USAGE(
                "cannot write %s: " NPY_LACKS_BF16 ", or convert it with map --acc f32", path);
        if (!foreign_check_output(path) || !choose_route(path, file, &result->route))
            return FAIL_AT("cannot write %s", path);
        result->file = file;
    }
    *(results->last ? &results->last->next : &results->first) = result;
    results->last = result;
    return true;
}

static bool put(const struct result *result, const void *bytes, size_t size, FILE *stream) {
    return fwrite(bytes, 1, size, stream) == size ||
           FAIL("cannot write %s: %s", result->path, strerror(errno));
}

/* Element by element, each column's value on a line of its own. */
static bool put_lines(const struct result *result, const struct array *const columns[2],
                      char *const pieces[2], size_t count, FILE *stream) {
    char lines[LINES_BYTES];
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t column = 0; column < 2 && columns[column]; column++) {
            vkp_type type = columns[column]->layout.type;
            used += number_format(type, pieces[column] + i * number_size(type), lines + used);
            lines[used++] = '\n';
        }
        if (i + 1 == count || (sizeof lines - used) / 2 <= NUMBER_TEXT_SIZE) {
            if (!put(result, lines, used, stream))
                return false;
            used = 0;
        }
    }
    return true;
}

static bool write_result(const struct result *result, struct memory *memory, FILE *stream) {
    const struct layout *layout = &result->array->layout;
    enum file_format format = format_of(result->path);
    const struct array *const columns[2] = {result->array,
                                            format == FORMAT_TEXT ? result->array->values : NULL};
    if (format == FORMAT_NPY)
        npy_write_header(layout, stream);
    progress_phase("writing", result->path, layout->count);

    size_t step = size_at_most(layout->count, PIECE_BYTES / number_size(layout->type));
    char *const pieces[2] = {resize(NULL, step * number_size(layout->type)),
                             columns[1] ? resize(NULL, step * sizeof(uint64_t)) : NULL};
    bool ok = true;
    for (uint64_t first = 0; ok && first < layout->count; first += step) {
        size_t count = size_at_most(layout->count - first, step);
        for (size_t column = 0; ok && column < 2 && columns[column]; column++) {
            uint32_t size = number_size(columns[column]->layout.type);
            ok = memory_read(memory, columns[column]->place, first * size, pieces[column],
                             count * size);
        }
        ok = ok && (format == FORMAT_TEXT
                        ? put_lines(result, columns, pieces, count, stream)
                        : put(result, pieces[0], count * number_size(layout->type), stream));
        progress_reach(first + count);
    }
    free(pieces[0]);
    free(pieces[1]);
    return ok;
}

static bool write_file(const struct result *result, struct memory *memory) {
    FILE *stream = NULL;
    if (result->route == ROUTE_STREAM) {
        stream = fopen(result->path, "wb");
        if (!stream)
            return FAIL("cannot write %s: %s", result->path, strerror(errno));
    } else if (!staging_create(result->file->canonical_path, &stream)) {
        return FAIL_AT("cannot write %s", result->path);
    }
    bool ok = write_result(result, memory, stream);
    if (fclose(stream) != 0 && ok)
        return FAIL("cannot write %s: %s", result->path, strerror(errno));
    return ok;
}

static bool is_overwritten(const struct result *result) {
    return result->file->result != result->array;
}

static bool deliver_route(const struct results *results, struct memory *memory, enum route route) {
    for (const struct result *result = results->first; result; result = result->next) {
        if (result->route != route || (route == ROUTE_STAGED && is_overwritten(result)))
            continue;
        if (!array_fetch_row_count(memory, result->array) ||
            !(route == ROUTE_STDOUT ? write_result(result, memory, stdout)
                                    : write_file(result, memory)))
            return false;
    }
    return true;
}

bool results_deliver(const struct results *results, struct memory *memory) {
    bool committed = deliver_route(results, memory, ROUTE_STAGED) && staging_commit();
    staging_discard();
    if (!committed || !deliver_route(results, memory, ROUTE_STREAM))
        return false;
    /* A pipe may well end on the terminal, where the values would land in the progress line. */
    struct file_status out;
    if (!system_status_of(stdout, &out) || out.kind != FILE_IS_REGULAR)
        progress_stop();
    return deliver_route(results, memory, ROUTE_STDOUT);
}
