#include "engine/shader_cache.h"

#include "base/contents.h"
#include "base/pool.h"
#include "base/staging.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vkprim/cache.h>

enum {
    MAX_CACHE_BYTES = 8 << 20 /* every run reads all of it */
};

/* Null if there is no home. The XDG specification has relative paths ignored. */
static const char *cache_path(void) {
    const char *cache_home = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache_home && *cache_home == '/')
        return pool_format("%s/vkprim/shaders", cache_home);
    return home && *home ? pool_format("%s/.cache/vkprim/shaders", home) : NULL;
}

void shader_cache_load(vkp_context *context) {
    const char *path = cache_path();
    struct contents contents;
    if (path && contents_read(path, &contents)) {
        vkp_cache_load(context, contents.bytes, contents.size, NULL);
        contents_free(&contents);
    }
}

/* Creates the directories above path, and returns a descriptor of the last one. */
static int open_directory_of(const char *path) {
    const char *directory = ".";
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        directory = pool_format("%.*s", (int)(slash - path), path);
        mkdir(directory, S_IRWXU);
    }
    return open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static void replace_file(const char *path, const void *bytes, size_t size) {
    FILE *stream = NULL;
    if (staging_create(path, &stream)) {
        bool written = fwrite(bytes, 1, size, stream) == size;
        if (fclose(stream) == 0 && written)
            staging_commit();
    }
    staging_discard();
}

void shader_cache_save(vkp_context *context) {
    const char *path = vkp_context_get_stats(context).shaders_compiled ? cache_path() : NULL;
    int directory = path ? open_directory_of(path) : -1;
    if (directory < 0)
        return;
    /* Readers need no lock, as the file is replaced whole. Writers take turns, and each first
     * reads what the others have added. */
    flock(directory, LOCK_EX);
    shader_cache_load(context);
    void *bytes = resize(NULL, MAX_CACHE_BYTES);
    size_t size = 0;
    if (vkp_cache_save(context, bytes, MAX_CACHE_BYTES, &size) == VKP_OK)
        replace_file(path, bytes, size);
    free(bytes);
    close(directory);
}
