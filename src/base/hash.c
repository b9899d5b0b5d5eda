#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

vkpi_hash vkpi_hash_of(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (vkpi_hash){hash.low64, hash.high64};
}

vkpi_hash vkpi_hash_more(vkpi_hash first, const void *bytes, size_t size) {
    vkpi_hash both[2] = {first, vkpi_hash_of(bytes, size)};
    return vkpi_hash_of(both, sizeof both);
}

int vkpi_hash_compare(vkpi_hash a, vkpi_hash b) {
    if (a.high != b.high)
        return a.high < b.high ? -1 : 1;
    return (a.low > b.low) - (a.low < b.low);
}

uint64_t vkpi_short_hash(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}
