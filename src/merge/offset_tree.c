#include "merge/offset_tree.h"

#include "base/numbers.h"

size_t vkpi_tree_shape(vkpi_push *push, uint32_t stage_count, uint32_t push_size) {
    push->top_count = stage_count;
    for (push->depth = 0; push->top_count > vkpi_top_capacity(push_size); push->depth++)
        push->top_count = (uint32_t)vkpi_divide_up(push->top_count, VKPI_TREE_FAN);
    size_t entries = 0;
    for (uint32_t level = 0; level < push->depth; level++)
        entries = (entries + push->top_count) * VKPI_TREE_FAN;
    return entries;
}

uint32_t *vkpi_tree_level(vkpi_push *push, char *table, uint32_t level, size_t *count) {
    uint32_t *entries = level == 0 ? push->top : (uint32_t *)(table + push->tree);
    *count = push->top_count;
    for (uint32_t above = 0; above < level; above++) {
        entries += above > 0 ? *count : 0;
        *count *= VKPI_TREE_FAN;
    }
    return entries;
}

void vkpi_tree_complete(vkpi_push *push, char *table, uint32_t stage_count) {
    size_t count;
    uint32_t *below = vkpi_tree_level(push, table, push->depth, &count);
    for (size_t i = stage_count; i < count; i++)
        below[i] = UINT32_MAX;
    for (uint32_t level = push->depth; level-- > 0;) {
        uint32_t *entries = vkpi_tree_level(push, table, level, &count);
        for (size_t i = 0; i < count; i++)
            entries[i] = below[i * VKPI_TREE_FAN];
        below = entries;
    }
}
