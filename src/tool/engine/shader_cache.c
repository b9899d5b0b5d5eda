#include "engine/shader_cache.h"

#include "base/contents.h"
#include "base/path.h"
#include "base/pool.h"
#include "base/staging.h"
#include "system/system.h"

#include <stdlib.h>
#include <vkprim/cache.h>

enum {
    MAX_CACHE_BYTES = 8 << 20 /* every run reads all of it */
};

/* Null if there is no home. */
static const char *cache_path(void) {
    const char *home = system_cache_home();
    return home ? pool_format("%s/vkprim/shaders", home) : NULL;
}

void shader_cache_load(vkp_context *context) {
    const char *path = cache_path();
    struct contents contents;
    if (path && contents_read(path, &contents)) {
        vkp_cache_load(context, contents.bytes, contents.size, NULL);
        contents_free(&contents);
    }
}

static void make_directories_above(const char *path) {
    for (const char *end = path; (end = strpbrk(end + 1, SYSTEM_DIRECTORY_ENDS)) != NULL;)
        system_make_private_directory(pool_format("%.*s", (int)(end + 1 - path), path));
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

static void merge_into_file(void *context) {
    shader_cache_load(context);
    void *bytes = resize(NULL, MAX_CACHE_BYTES);
    size_t size = 0;
    if (vkp_cache_save(context, bytes, MAX_CACHE_BYTES, &size) == VKP_OK)
        replace_file(cache_path(), bytes, size);
    free(bytes);
}

void shader_cache_save(vkp_context *context) {
    const char *path = vkp_context_get_stats(context).shaders_compiled ? cache_path() : NULL;
    if (!path)
        return;
    make_directories_above(path);
    /* Readers need no lock, as the file is replaced whole. Writers take turns, and each first
     * reads what the others have added. */
    system_take_turn_in(path_directory(path), merge_into_file, context);
}
