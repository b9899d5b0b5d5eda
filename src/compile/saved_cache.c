/* The saved form of the shaders: a header, then an entry and its SPIR-V for each. Numbers are in
 * the host's byte order, so another order reads as a foreign format. */
#include "base/log.h"
#include "compile/shader_cache.h"
#include "spirv/opcodes.h"

#include <stdlib.h>

enum {
    FORMAT_VERSION = 1,
    MIN_SPIRV_SIZE = 4 * SPV_HEADER_WORDS
};

static const char MAGIC[8] = "vkprim\x1A";

typedef struct header {
    char magic[8];
    uint64_t format;
    vkpi_hash checksum; /* of all that follows it */
    vkpi_hash compiler;
} header;

typedef struct entry {
    vkpi_hash program_hash;
    uint64_t size;
} entry;

static vkpi_hash compiler_hash(void) {
    return vkpi_hash_of(VKPI_COMPILER_VERSION, strlen(VKPI_COMPILER_VERSION));
}

static vkpi_hash checksum_of(const char *data, size_t size) {
    return vkpi_hash_of(data + offsetof(header, compiler), size - offsetof(header, compiler));
}

/* Shaders used here come first, latest first; the rest keep the order that they were loaded in. */
static int compare_by_use(const void *a, const void *b) {
    const vkpi_shader *x = *(const vkpi_shader *const *)a;
    const vkpi_shader *y = *(const vkpi_shader *const *)b;
    if (x->last_use != y->last_use)
        return x->last_use > y->last_use ? -1 : 1;
    return x->load_order < y->load_order ? -1 : 1;
}

static vkp_result write_entries(const vkpi_registry *registry, char *data, size_t capacity,
                                size_t *size) {
    size_t count = registry->objects.count;
    const vkpi_shader **sorted =
        (const vkpi_shader **)vkpi_allocate(registry->host, count * sizeof(vkpi_shader *));
    if (!sorted)
        return VKPI_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++)
        sorted[i] = (const vkpi_shader *)registry->objects.items[i];
    qsort((void *)sorted, count, sizeof(vkpi_shader *), compare_by_use);
    for (size_t i = 0; i < count; i++) {
        entry next = {sorted[i]->program_hash, sorted[i]->size};
        if (sizeof next + next.size > capacity - *size)
            continue;
        memcpy(data + *size, &next, sizeof next);
        memcpy(data + *size + sizeof next, sorted[i]->words, sorted[i]->size);
        *size += sizeof next + sorted[i]->size;
    }
    vkpi_free(registry->host, (void *)sorted);
    return VKP_OK;
}

vkp_result vkpi_save_shaders(vkpi_shader_cache *cache, char *data, size_t capacity, size_t *size) {
    VKPI_REQUIRE(!data || capacity >= sizeof(header), VKP_ERROR_ARGUMENT,
                 "a cache needs a capacity of at least %zu bytes", sizeof(header));
    vkpi_registry *registry = &cache->registry;
    *size = sizeof(header);
    vkpi_lock(&registry->mutex);
    vkp_result result = data ? write_entries(registry, data, capacity, size) : VKP_OK;
    for (size_t i = 0; !data && i < registry->objects.count; i++)
        *size += sizeof(entry) + ((const vkpi_shader *)registry->objects.items[i])->size;
    vkpi_unlock(&registry->mutex);
    if (data && result == VKP_OK) {
        header start = {.format = FORMAT_VERSION, .compiler = compiler_hash()};
        memcpy(start.magic, MAGIC, sizeof MAGIC);
        memcpy(data, &start, sizeof start);
        start.checksum = checksum_of(data, *size);
        memcpy(data, &start, sizeof start);
    }
    return result;
}

/* Reads the entry at *at and steps past it. Returns its SPIR-V, or null if it is malformed. */
static const char *next_entry(const char *data, size_t size, size_t *at, entry *next) {
    uint32_t magic;
    if (size - *at < sizeof *next + MIN_SPIRV_SIZE)
        return NULL;
    const char *spirv = data + *at + sizeof *next;
    memcpy(next, data + *at, sizeof *next);
    memcpy(&magic, spirv, sizeof magic);
    if (next->size < MIN_SPIRV_SIZE || next->size % 4 != 0 ||
        next->size > size - *at - sizeof *next || magic != SPV_MAGIC)
        return NULL;
    *at += sizeof *next + (size_t)next->size;
    return spirv;
}

static const char *reason_to_ignore(const vkpi_shader_cache *cache, const char *data, size_t size) {
    header start;
    if (size < sizeof start)
        return "it is too short";
    memcpy(&start, data, sizeof start);
    if (memcmp(start.magic, MAGIC, sizeof MAGIC) != 0 || start.format != FORMAT_VERSION)
        return "it has another format";
    if (vkpi_hash_compare(start.checksum, checksum_of(data, size)) != 0)
        return "it is damaged";
    /* Where nothing can be compiled, any compiler's code is welcome. */
    bool can_compile = vkpi_compiler_is_present && !cache->options->never_compile;
    if (can_compile && vkpi_hash_compare(start.compiler, compiler_hash()) != 0)
        return "it is from another compiler";
    entry next;
    for (size_t at = sizeof start; at < size;) {
        if (!next_entry(data, size, &at, &next))
            return "it is damaged";
    }
    return NULL;
}

vkp_result vkpi_load_shaders(vkpi_shader_cache *cache, const char *data, size_t size,
                             size_t *loaded) {
    *loaded = 0;
    const char *reason = reason_to_ignore(cache, data, size);
    if (reason) {
        vkpi_log(cache->options, "ignored a shader cache: %s", reason);
        return VKP_OK;
    }
    entry next;
    const char *spirv;
    for (size_t at = sizeof(header); (spirv = next_entry(data, size, &at, &next)); ++*loaded) {
        vkpi_shader *shader;
        VKPI_TRY(vkpi_add_shader(cache, next.program_hash, spirv, (size_t)next.size, &shader));
    }
    return VKP_OK;
}
