#include "base/path.h"

#include "base/pool.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

bool path_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *path_name(const char *path) {
    return path_is_standard(path) ? "stdin" : path;
}

const char *path_directory(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? pool_format("%.*s", (int)(slash - path + 1), path) : "";
}

const char *path_from(const char *directory, const char *path) {
    if (!*directory || *path == '/' || path_is_standard(path))
        return path;
    return pool_format("%s%s", directory, path);
}

const char *path_canonical(const char *path) {
    char resolved[PATH_MAX];
    if (path_is_standard(path))
        return path;
    /* realpath alone would fail on a link to a file that is yet to be written. */
    for (int links = 0; links < MAX_LINKS; links++) {
        ssize_t length = readlink(path, resolved, sizeof resolved);
        if (length < 0)
            break;
        path = path_from(path_directory(path), pool_format("%.*s", (int)length, resolved));
    }
    const char *directory = path_directory(path);
    if (!realpath(*directory ? directory : ".", resolved))
        return path;
    return pool_format("%s/%s", resolved[1] ? resolved : "", path + strlen(directory));
}
