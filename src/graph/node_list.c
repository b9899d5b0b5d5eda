#include "graph/node_list.h"

static uint32_t find_kind(const vkpi_node_list *list, uint64_t kind) {
    uint32_t i = 0;
    while (i < list->kind_count && list->kinds[i] != kind)
        i++;
    return i;
}

static void release_kind(vkpi_node_list *list, uint64_t kind) {
    uint32_t i = find_kind(list, kind);
    if (--list->kind_uses[i] == 0) {
        list->kind_count--;
        list->kinds[i] = list->kinds[list->kind_count];
        list->kind_uses[i] = list->kind_uses[list->kind_count];
    }
}

static bool retain_kind(vkpi_node_list *list, uint64_t kind) {
    uint32_t i = find_kind(list, kind);
    if (i == VKP_MAX_KINDS)
        return false;
    if (i == list->kind_count) {
        list->kinds[list->kind_count++] = kind;
        list->kind_uses[i] = 0;
    }
    list->kind_uses[i]++;
    return true;
}

vkp_result vkpi_require_member_count(uint64_t count) {
    VKPI_REQUIRE(count <= VKP_MAX_MEMBERS, VKP_ERROR_LIMIT, "a merger holds at most %u members",
                 VKP_MAX_MEMBERS);
    return VKP_OK;
}

vkp_result vkpi_put_node(vkpi_node_list *list, uint32_t index, vkpi_node *node,
                         vkpi_node **replaced) {
    VKPI_TRY(vkpi_require_member_count((uint64_t)index + 1));
    VKPI_TRY(vkpi_check_temporaries(&list->temporaries, node));
    VKPI_TRY(VKPI_RESERVE(list->host, *list, (size_t)index + 1));
    vkpi_node *old = index < list->count ? list->items[index] : NULL;
    if (old)
        release_kind(list, old->kind);
    if (!retain_kind(list, node->kind)) {
        if (old)
            (void)retain_kind(list, old->kind);
        return VKPI_FAIL(
            VKP_ERROR_LIMIT,
            "a merger holds at most %u kinds of member; pass numbers as values, not in the GLSL",
            VKP_MAX_KINDS);
    }
    list->items[index] = node;
    list->count += old ? 0 : 1;
    *replaced = old;
    return VKP_OK;
}

/* bases holds the new place of each of the old temporaries. */
static vkp_result append_copy(vkpi_node_list *list, const vkpi_node *node,
                              const vkpi_temporaries *old, const uint64_t *bases) {
    vkpi_node *copy;
    vkpi_node *replaced;
    VKPI_TRY(vkpi_node_copy(list->host, node, &copy));
    for (vkpi_port *port = copy->ports; port < copy->ports + copy->port_count; port++) {
        size_t found = vkpi_find_temporary(old, port->address);
        if (found < old->count)
            port->address += bases[found] - old->items[found].base;
    }
    vkp_result result = vkpi_put_node(list, (uint32_t)list->count, copy, &replaced);
    if (result != VKP_OK)
        vkpi_free(list->host, copy);
    return result;
}

vkp_result vkpi_append_nodes(vkpi_node_list *list, const vkpi_node_list *other) {
    size_t first = list->count;
    size_t count = other->count;
    VKPI_TRY(vkpi_require_member_count(first + count));
    vkpi_temporaries old = {.count = other->temporaries.count};
    old.items = vkpi_allocate(list->host, old.count * (sizeof *old.items + sizeof(uint64_t)));
    if (!old.items)
        return VKPI_OUT_OF_MEMORY;
    uint64_t *bases = (uint64_t *)(old.items + old.count);
    for (size_t i = 0; i < old.count; i++)
        old.items[i] = other->temporaries.items[i];
    vkp_result result = VKP_OK;
    for (size_t i = 0; i < old.count && result == VKP_OK; i++)
        result = vkpi_add_temporary(list->host, &list->temporaries, old.items[i].size, &bases[i]);
    for (size_t i = 0; i < count && result == VKP_OK; i++)
        result = append_copy(list, other->items[i], &old, bases);
    for (size_t i = old.count; result != VKP_OK && i-- > 0;) {
        if (bases[i] != 0)
            vkpi_remove_temporary(&list->temporaries, bases[i]);
    }
    if (result != VKP_OK)
        vkpi_truncate_nodes(list, first);
    vkpi_free(list->host, old.items);
    return result;
}

void vkpi_truncate_nodes(vkpi_node_list *list, size_t count) {
    while (list->count > count) {
        vkpi_node *node = list->items[--list->count];
        release_kind(list, node->kind);
        vkpi_free(list->host, node);
    }
}
