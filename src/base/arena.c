#include "base/arena.h"

#include "base/numbers.h"

static uint64_t size_of(vkpi_range range) {
    return range.end - range.begin;
}

static vkpi_range remove_hole(vkpi_arena *arena, uint32_t index) {
    vkpi_range hole = arena->holes[index];
    arena->holes[index] = arena->holes[--arena->hole_count];
    return hole;
}

void vkpi_return_range(vkpi_arena *arena, vkpi_range range) {
    if (size_of(range) == 0)
        return;
    for (uint32_t i = arena->hole_count; i-- > 0;) {
        if (arena->holes[i].end == range.begin)
            range.begin = remove_hole(arena, i).begin;
        else if (arena->holes[i].begin == range.end)
            range.end = remove_hole(arena, i).end;
    }
    arena->holes[arena->hole_count++] = range;
    if (arena->hole_count <= VKPI_MAX_HOLES)
        return;
    uint32_t smallest = 0;
    for (uint32_t i = 1; i < arena->hole_count; i++)
        smallest = size_of(arena->holes[i]) < size_of(arena->holes[smallest]) ? i : smallest;
    remove_hole(arena, smallest);
}

/* It takes the smallest hole that fits. Without one the memory grows, from a hole at its end. */
uint64_t vkpi_take_range(vkpi_arena *arena, uint64_t size, uint64_t alignment) {
    uint32_t none = arena->hole_count;
    uint32_t best = none;
    uint32_t last = none;
    for (uint32_t i = 0; i < none; i++) {
        vkpi_range hole = arena->holes[i];
        last = hole.end == arena->size ? i : last;
        if (vkpi_align(hole.begin, alignment) + size <= hole.end &&
            (best == none || size_of(hole) < size_of(arena->holes[best])))
            best = i;
    }
    best = best != none ? best : last;
    vkpi_range hole =
        best != none ? remove_hole(arena, best) : (vkpi_range){arena->size, arena->size};
    uint64_t begin = vkpi_align(hole.begin, alignment);
    arena->size = vkpi_max(arena->size, begin + size);
    vkpi_return_range(arena, (vkpi_range){hole.begin, begin});
    vkpi_return_range(arena, (vkpi_range){begin + size, vkpi_max(hole.end, begin + size)});
    return begin;
}
