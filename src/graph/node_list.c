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

void vkpi_truncate_nodes(vkpi_node_list *list, size_t count) {
    while (list->count > count) {
        vkpi_node *node = list->items[--list->count];
        release_kind(list, node->kind);
        vkpi_free(list->host, node);
    }
}
