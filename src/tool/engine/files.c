#include "engine/files.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/progress.h"

#include <inttypes.h>

struct spelling {
    const char *path;
    struct file *file;
    struct spelling *children[2];
};

struct loaded {
    struct array array;
    struct file *file;
    const char *path;
    vkp_type asked_type;
    enum comma_role comma;
    struct source *waiting; /* until its elements have been read */
    struct loaded *next_of_file, *next_unread;
};

void files_forget_arrays(struct files *files) {
    for (; files->unread; files->unread = files->unread->next_unread)
        contents_free(&files->unread->waiting->contents);
    for (struct file *file = files->all; file; file = file->next)
        *file = (struct file){file->canonical_path, .stream = file->stream, .next = file->next};
}

void files_free(struct files *files) {
    files_forget_arrays(files);
    for (struct file *file = files->all; file; file = file->next)
        contents_free(&file->stream);
    contents_free(&files->job.stream);
}

/* FNV-1a. */
static uint64_t hash_of(const char *path) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *path; path++)
        hash = (hash ^ (unsigned char)*path) * 0x100000001B3U;
    return hash;
}

/* The bits of a path's hash lead to it, which keeps the tree shallow without any balancing. */
static struct spelling *find_spelling(struct files *files, const char *path) {
    struct spelling **place = &files->by_path;
    for (uint64_t hash = hash_of(path); *place && strcmp((*place)->path, path) != 0; hash >>= 1)
        place = &(*place)->children[hash & 1U];
    if (!*place) {
        *place = pool_allocate(sizeof **place);
        (*place)->path = path;
    }
    return *place;
}

struct file *files_find(struct files *files, const char *path) {
    struct spelling *spelling = find_spelling(files, path);
    if (spelling->file)
        return spelling->file;
    struct spelling *canonical = find_spelling(files, path_canonical(path));
    if (!canonical->file) {
        canonical->file = pool_allocate(sizeof *canonical->file);
        *canonical->file = (struct file){.canonical_path = canonical->path, .next = files->all};
        files->all = canonical->file;
    }
    return spelling->file = canonical->file;
}

bool files_declare_temporary(struct files *files, const char *path) {
    struct file *file = files_find(files, path);
    if (!file->is_temporary && (file->result || file->loaded || file->glsl))
        return FAIL_USAGE("an earlier line uses %s as a file; declare a temporary before its "
                          "first use",
                          path);
    file->is_temporary = true;
    return true;
}

static bool read_as(bool is_text, struct file *file, const char *path, struct contents *contents) {
    if (!file->stream.bytes) {
        if (!(is_text ? contents_read_text(path, contents) : contents_read(path, contents)))
            return false;
        if (!contents->from_stream)
            return true;
        file->stream = *contents;
    }
    *contents = (struct contents){file->stream.bytes, file->stream.size, CONTENTS_BORROWED, true};
    return true;
}

static bool read_contents(struct file *file, const char *path, struct contents *contents) {
    return read_as(format_of(path) == FORMAT_TEXT, file, path, contents);
}

bool files_read_job(struct files *files, const char *path, struct contents *contents) {
    return read_as(true, &files->job, path, contents);
}

struct upload {
    struct memory *memory;
    struct place place;
};

static bool upload_piece(void *user, uint64_t offset, const void *bytes, size_t size) {
    const struct upload *upload = user;
    return memory_write(upload->memory, upload->place, offset, bytes, size);
}

static bool read_elements(struct files *files, struct source *source, const struct array *array) {
    return source_read(source, upload_piece, &(struct upload){files->memory, array->place});
}

/* Gives the array its place on the device. If the contents are needed later, they are moved out of
 * source, so the caller can free source->contents in any case. */
static bool place_source(struct files *files, struct source *source, struct loaded *loaded) {
    struct array *array = &loaded->array;
    array->layout = source->header.layout;
    array->lines = source->lines;
    if (source->text.doubtful_heading)
        progress_note("%s:%" PRIu64 ": skipped as a heading", source->name,
                      source->text.doubtful_heading);
    if (source_is_plain(source) && memory_import(files->memory, &source->contents, &array->place)) {
        array->place.offset += source->header.data_offset;
        return true;
    }
    if (!memory_allocate(files->memory, MEMORY_INPUT, layout_bytes(&array->layout), &array->place))
        return FAIL_AT("%s", source->name);
    if (source->contents.storage != CONTENTS_MAPPED)
        return read_elements(files, source, array);
    loaded->waiting = memcpy(pool_allocate(sizeof *source), source, sizeof *source);
    loaded->next_unread = files->unread;
    files->unread = loaded;
    source->contents = (struct contents){0};
    return true;
}

static bool load(struct files *files, struct loaded *loaded) {
    loaded->array.name = path_name(loaded->path);
    loaded->array.origin = loaded;
    struct source source = {loaded->array.name, format_of(loaded->path), .type = loaded->asked_type,
                            .comma = loaded->comma};
    bool ok = read_contents(loaded->file, loaded->path, &source.contents) && source_open(&source) &&
              place_source(files, &source, loaded);
    contents_free(&source.contents);
    return ok;
}

static bool find_or_load(struct files *files, struct file *file, const char *path,
                         const struct reading *reading, struct array **array) {
    enum file_format format = format_of(path);
    vkp_type type = format == FORMAT_TEXT ? reading->text_type : reading->raw_type;
    if (reading->type || format == FORMAT_NPY)
        type = format == FORMAT_NPY ? 0 : reading->type;
    if (format == FORMAT_RAW && !type)
        return FAIL_USAGE("%s: a raw file needs %s", path, reading->type_option);
    enum comma_role comma = format == FORMAT_TEXT ? reading->comma : COMMA_UNSTATED;

    struct loaded *loaded = file->loaded;
    while (loaded && (loaded->asked_type != type || loaded->comma != comma ||
                      format_of(loaded->path) != format))
        loaded = loaded->next_of_file;
    if (!loaded) {
        loaded = pool_allocate(sizeof *loaded);
        *loaded = (struct loaded){.file = file, path, type, comma, .next_of_file = file->loaded};
        if (!load(files, loaded))
            return false;
        file->loaded = loaded;
    }
    *array = &loaded->array;
    return true;
}

bool files_read_array(struct files *files, const char *path, const struct reading *reading,
                      struct array **array) {
    struct file *file = files_find(files, path);
    *array = file->result;
    if (!*array && file->is_temporary)
        return FAIL_USAGE("%s is a temporary that no earlier line writes", path);
    if (!*array && !find_or_load(files, file, path, reading, array))
        return false;
    if ((*array)->values && !file->is_temporary && format_of(path) == FORMAT_TEXT)
        return FAIL_USAGE("%s will hold positions or counts and values by turns; to read the "
                          "former, send them to a .npy file",
                          path);
    vkp_type type = (*array)->layout.type;
    if (!reading->type || reading->type == type)
        return true;
    failure_set(FAILURE_DATA, "%s holds %s, but %s is %s", path, vkp_type_name(type),
                reading->type_option, vkp_type_name(reading->type));
    if (reading->type == VKP_BF16 && format_of(path) == FORMAT_NPY)
        failure_advise(NPY_LACKS_BF16);
    return false;
}

bool files_finish_reading(struct files *files) {
    for (; files->unread; files->unread = files->unread->next_unread) {
        if (!read_elements(files, files->unread->waiting, &files->unread->array))
            return false;
        contents_free(&files->unread->waiting->contents);
    }
    return true;
}

bool files_read_glsl(struct files *files, const char *path, const char **glsl) {
    struct file *file = files_find(files, path);
    if (file->is_temporary)
        return FAIL_USAGE("%s is a temporary, but GLSL must come from a file", path);
    if (!file->glsl) {
        struct contents contents;
        if (!read_contents(file, path, &contents))
            return false;
        struct span text = contents_text(&contents);
        if (!span_has(text, '\0'))
            file->glsl = memcpy(pool_allocate(span_length(text) + 1), text.at, span_length(text));
        contents_free(&contents);
    }
    *glsl = file->glsl;
    return *glsl || FAIL("%s: GLSL is text, and this file has a null byte", path);
}

const char *files_locate(const struct array *array, uint64_t position) {
    const struct loaded *origin = array->origin;
    struct contents contents;
    if (!origin || format_of(origin->path) != FORMAT_TEXT ||
        !read_contents(origin->file, origin->path, &contents))
        return array->name;
    uint64_t line = text_line_of(text_open(array->name, &contents, origin->comma), position);
    contents_free(&contents);
    return line ? pool_format("%s:%" PRIu64, array->name, line) : array->name;
}
