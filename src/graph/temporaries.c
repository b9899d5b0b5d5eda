#include "graph/temporaries.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdatomic.h>

enum {
    ALIGNMENT = 256,
    MAX_SIZE_BITS = 46,
    SPACE_BITS = 55
};

static size_t count_up_to(const vkpi_temporaries *list, uint64_t address) {
    size_t begin = 0;
    for (size_t end = list->count; begin < end;) {
        size_t middle = begin + (end - begin) / 2;
        if (list->items[middle].base <= address)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

size_t vkpi_find_temporary(const vkpi_temporaries *list, uint64_t address) {
    size_t before = count_up_to(list, address);
    bool is_inside =
        before > 0 && address - list->items[before - 1].base <= list->items[before - 1].size;
    return is_inside ? before - 1 : list->count;
}

vkp_result vkpi_add_temporary(const vkpi_host *host, vkpi_temporaries *list, uint64_t size,
                              uint64_t *base) {
    /* All mergers draw on one count, so that none takes another's temporary for its own. */
    static atomic_uint_least64_t used;
    VKPI_REQUIRE(size >> MAX_SIZE_BITS == 0, VKP_ERROR_LIMIT,
                 "a temporary of %" PRIu64 " bytes passes the limit of 2^%d", size, MAX_SIZE_BITS);
    VKPI_TRY(VKPI_RESERVE(host, *list, list->count + 1));
    size_t place;
    do {
        uint64_t offset = atomic_fetch_add(&used, vkpi_align(size + 1, ALIGNMENT));
        *base = VKPI_TEMPORARY_SPACE + offset % (UINT64_C(1) << SPACE_BITS);
        place = count_up_to(list, *base + size);
    } while (place > 0 && list->items[place - 1].base + list->items[place - 1].size >= *base);
    memmove(list->items + place + 1, list->items + place,
            (list->count++ - place) * sizeof *list->items);
    list->items[place] = (vkpi_temporary){*base, size};
    return VKP_OK;
}

void vkpi_remove_temporary(vkpi_temporaries *list, uint64_t base) {
    size_t place = vkpi_find_temporary(list, base);
    memmove(list->items + place, list->items + place + 1,
            (--list->count - place) * sizeof *list->items);
}

vkp_result vkpi_check_temporaries(const vkpi_temporaries *list, const vkpi_node *node) {
    VKPI_FOR_PORTS(port, node) {
        VKPI_REQUIRE(!vkpi_is_in_space(port->address, VKPI_SCRATCH_SPACE), VKP_ERROR_VIEW,
                     "a view has an address that no device uses");
        if (!vkpi_is_temporary(port))
            continue;
        size_t found = vkpi_find_temporary(list, port->address);
        VKPI_REQUIRE(
            found < list->count &&
                vkpi_find_temporary(list, vkpi_port_footprint(port).end) == found,
            VKP_ERROR_VIEW,
            "a view is a temporary of another merger, or from before this one was cleared");
    }
    return VKP_OK;
}
