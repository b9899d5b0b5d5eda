#include "base/path.h"

#include "base/pool.h"
#include "system/system.h"

#include <string.h>

bool path_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *path_name(const char *path) {
    return path_is_standard(path) ? "stdin" : path;
}

const char *path_directory(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr(SYSTEM_DIRECTORY_ENDS, path[length - 1]))
        length--;
    return length ? pool_format("%.*s", (int)length, path) : "";
}

const char *path_from(const char *directory, const char *path) {
    if (!*directory || system_is_absolute(path) || path_is_standard(path))
        return path;
    return pool_format("%s%s", directory, path);
}

const char *path_canonical(const char *path) {
    return path_is_standard(path) ? path : system_canonical_path(path);
}
