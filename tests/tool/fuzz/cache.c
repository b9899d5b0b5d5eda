/* vkp_cache_load. Mutations almost never pass the checksum, so each input is also tried as the
 * entries of a cache whose header is sound. */
#include "../../support/cache_format.h"
#include "fuzz.h"

#include <vkprim/cache.h>

enum {
    SHADERS_PER_CONTEXT = 20000 /* a context never forgets one */
};

static vkp_context *context;
static size_t shaders_loaded;
static char sound_header[CACHE_HEADER_SIZE];

static void seal(char *cache, size_t size) {
    memcpy(cache, sound_header, CACHE_HEADER_SIZE);
    cache_renew_checksum(cache, size);
}

static void renew_context(void) {
    vkp_context_destroy(context);
    shaders_loaded = 0;
    size_t size = 0;
    REQUIRE(vkp_context_create(NULL, &context) == VKP_OK);
    REQUIRE(vkp_cache_save(context, sound_header, CACHE_HEADER_SIZE, &size) == VKP_OK);

    /* Stops here if the format has changed, instead of fuzzing nothing but the checksum. */
    char sealed[CACHE_HEADER_SIZE];
    seal(sealed, CACHE_HEADER_SIZE);
    REQUIRE(size == CACHE_HEADER_SIZE && memcmp(sealed, sound_header, CACHE_HEADER_SIZE) == 0);
}

static void load(const void *cache, size_t size) {
    size_t before = vkp_cache_size(context);
    size_t loaded = 0;
    REQUIRE(vkp_cache_load(context, cache, size, &loaded) == VKP_OK);
    REQUIRE(vkp_cache_size(context) - before <= (loaded ? size : 0));
    shaders_loaded += loaded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!context || shaders_loaded > SHADERS_PER_CONTEXT)
        renew_context();
    load(data, size);
    char *sealed = resize(NULL, CACHE_HEADER_SIZE + size);
    memcpy(sealed + CACHE_HEADER_SIZE, data, size);
    seal(sealed, CACHE_HEADER_SIZE + size);
    load(sealed, CACHE_HEADER_SIZE + size);
    free(sealed);
    return 0;
}
