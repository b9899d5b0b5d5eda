/* Enough of the saved cache's format to make caches that vkprim did not write. */
#ifndef SUPPORT_CACHE_FORMAT_H
#define SUPPORT_CACHE_FORMAT_H

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    CACHE_CHECKSUM_AT = 16,
    CACHE_COMPILER_AT = 32, /* the checksum covers all from here on */
    CACHE_HEADER_SIZE = 48
};

static inline void cache_renew_checksum(void *cache, size_t size) {
    char *bytes = cache;
    XXH128_hash_t checksum = XXH3_128bits(bytes + CACHE_COMPILER_AT, size - CACHE_COMPILER_AT);
    memcpy(bytes + CACHE_CHECKSUM_AT, &checksum, sizeof checksum);
}

#endif
