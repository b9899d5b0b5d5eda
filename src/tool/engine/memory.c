#include "engine/memory.h"

#include "base/pool.h"
#include "system/system.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ALIGNMENT = 256,
    TINY_ALIGNMENT = 16,
    FIRST_SHARED_SIZE = 1 << 20,
    LAST_SHARED_SIZE = 64 << 20,
    LARGEST_SHARER = LAST_SHARED_SIZE / 8,
    WINDOW_SIZE = 4 << 20
};

struct block {
    vkp_buffer *buffer;
    uint64_t size, used;
    enum memory_use use;
    struct contents imported;
    struct block *next;
};

static uint64_t round_up(uint64_t size, uint64_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

uint64_t memory_largest_array(const vkp_device_info *device) {
    return device->max_buffer_size < device->memory_size ? device->max_buffer_size
                                                         : device->memory_size;
}

void memory_free(struct memory *memory) {
    for (struct block *block = memory->blocks; block; block = block->next) {
        vkp_buffer_destroy(block->buffer);
        contents_free(&block->imported);
    }
    free(memory->unsent.bytes);
    for (size_t use = 0; use < MEMORY_USES; use++)
        free(memory->fetched[use].bytes);
}

static bool add_block(struct memory *memory, enum memory_use use, const vkp_buffer_desc *desc) {
    vkp_buffer *buffer = NULL;
    if (!succeeded(vkp_buffer_create(memory->context, desc, &buffer)))
        return false;
    struct block *block = pool_allocate(sizeof *block);
    *block = (struct block){buffer, desc->size, .use = use, .next = memory->blocks};
    memory->blocks = block;
    return true;
}

static bool allocate_block(struct memory *memory, enum memory_use use, uint64_t size) {
    const vkp_device_info *device = vkp_context_device(memory->context);
    uint64_t largest = memory_largest_array(device);
    if (size > largest)
        return FAIL("too large for the device: it needs %" PRIu64 " bytes, and a buffer on %s "
                    "holds at most %" PRIu64 " bytes",
                    size, device->name, largest);
    if (memory->allocated + size > device->memory_size)
        return FAIL("too large for the device: with the other arrays it needs %" PRIu64
                    " bytes, and %s has %" PRIu64 " bytes",
                    memory->allocated + size, device->name, device->memory_size);
    memory->allocated += size;
    return add_block(memory, use, &(vkp_buffer_desc){.size = size});
}

bool memory_allocate(struct memory *memory, enum memory_use use, uint64_t size,
                     struct place *place) {
    /* What the host writes is always fully aligned, which reserve_unsent relies on. */
    bool tiny = size < ALIGNMENT && (use == MEMORY_RESULT || use == MEMORY_COUNT);
    uint64_t room = size ? size : 1; /* even an empty array has an address of its own */
    struct block *block = memory->shared[use];
    uint64_t offset = block ? round_up(block->used, tiny ? TINY_ALIGNMENT : ALIGNMENT) : 0;
    if (size > LARGEST_SHARER || !block || offset + room > block->size) {
        uint64_t grown =
            block ? size_at_most(2 * block->size, LAST_SHARED_SIZE) : FIRST_SHARED_SIZE;
        if (!allocate_block(memory, use, size > LARGEST_SHARER || room > grown ? room : grown))
            return false;
        block = memory->blocks;
        offset = 0;
        if (size <= LARGEST_SHARER)
            memory->shared[use] = block;
    }
    *place = (struct place){block, offset};
    block->used = offset + room;
    return true;
}

bool memory_import(struct memory *memory, struct contents *contents, struct place *place) {
    const vkp_device_info *device = vkp_context_device(memory->context);
    uint64_t page = system_page_size();
    vkp_buffer_desc desc = {.size = round_up(contents->size, page), .host_memory = contents->bytes};
    /* An imported file stays mapped to the end, when an output may have to replace it. */
    if (!SYSTEM_REPLACES_MAPPED_FILES || contents->storage != CONTENTS_MAPPED ||
        device->type != VK_PHYSICAL_DEVICE_TYPE_CPU || !device->import_alignment ||
        page % device->import_alignment || desc.size > memory_largest_array(device) ||
        !add_block(memory, MEMORY_INPUT, &desc))
        return false;
    struct block *block = memory->blocks;
    block->used = contents->size;
    block->imported = *contents;
    *contents = (struct contents){0};
    *place = (struct place){block, 0};
    return true;
}

vkp_view place_view(struct place place, vkp_type type, uint64_t count) {
    vkp_view view = vkp_buffer_view(place.block->buffer, type);
    view.offset += place.offset;
    view.count = count;
    return view;
}

static bool send_unsent(struct memory *memory) {
    struct window *unsent = &memory->unsent;
    struct block *block = unsent->start.block;
    unsent->start.block = NULL;
    return !block || succeeded(vkp_buffer_upload(block->buffer, unsent->start.offset, unsent->bytes,
                                                 unsent->size));
}

/* Where to put size bytes, at most a window's, that are bound for place; null on failure. */
static char *reserve_unsent(struct memory *memory, struct place place, size_t size) {
    struct window *unsent = &memory->unsent;
    /* A gap below the alignment is padding, which may be overwritten. */
    bool adjoins = unsent->start.block == place.block &&
                   place.offset - (unsent->start.offset + unsent->size) < ALIGNMENT &&
                   place.offset - unsent->start.offset + size <= WINDOW_SIZE;
    if (!adjoins) {
        if (!send_unsent(memory))
            return NULL;
        *unsent =
            (struct window){place, 0, unsent->bytes ? unsent->bytes : resize(NULL, WINDOW_SIZE)};
    }
    size_t at = (size_t)(place.offset - unsent->start.offset);
    memset(unsent->bytes + unsent->size, 0, at - unsent->size);
    unsent->size = at + size;
    return unsent->bytes + at;
}

bool memory_write(struct memory *memory, struct place place, uint64_t offset, const void *data,
                  size_t size) {
    place.offset += offset;
    if (size >= WINDOW_SIZE)
        return succeeded(vkp_buffer_upload(place.block->buffer, place.offset, data, size));
    char *room = reserve_unsent(memory, place, size);
    return room && memcpy(room, data, size);
}

bool memory_zero(struct memory *memory, struct place place, uint64_t size) {
    while (size > 0) {
        size_t piece = size_at_most(size, WINDOW_SIZE);
        char *room = reserve_unsent(memory, place, piece);
        if (!room)
            return false;
        memset(room, 0, piece);
        place.offset += piece;
        size -= piece;
    }
    return true;
}

static bool fetch(struct window *window, struct place place) {
    if (window->start.block == place.block && place.offset - window->start.offset < window->size)
        return true;
    place.offset -= place.offset % WINDOW_SIZE;
    *window = (struct window){place, size_at_most(place.block->used - place.offset, WINDOW_SIZE),
                              window->bytes ? window->bytes : resize(NULL, WINDOW_SIZE)};
    if (succeeded(
            vkp_buffer_download(place.block->buffer, place.offset, window->bytes, window->size)))
        return true;
    window->size = 0;
    return false;
}

bool memory_read(struct memory *memory, struct place place, uint64_t offset, void *data,
                 size_t size) {
    place.offset += offset;
    if (size >= WINDOW_SIZE)
        return succeeded(vkp_buffer_download(place.block->buffer, place.offset, data, size));
    struct window *window = &memory->fetched[place.block->use];
    for (size_t done = 0; done < size;) {
        if (!fetch(window, place))
            return false;
        size_t at = (size_t)(place.offset - window->start.offset);
        size_t piece = size_at_most(size - done, window->size - at);
        memcpy((char *)data + done, window->bytes + at, piece);
        place.offset += piece;
        done += piece;
    }
    return true;
}

bool memory_hand_over(struct memory *memory) {
    for (size_t use = 0; use < MEMORY_USES; use++)
        memory->fetched[use].size = 0;
    return send_unsent(memory);
}
