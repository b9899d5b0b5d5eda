#include "engine/array.h"

#include "base/pool.h"
#include "formats/number.h"

bool array_create(struct memory *memory, enum memory_use use, const struct layout *layout,
                  struct array **array) {
    *array = pool_allocate(sizeof **array);
    **array = (struct array){.name = "the result", .layout = *layout};
    return memory_allocate(memory, use, layout_bytes(layout), &(*array)->place) ||
           FAIL_AT("the result");
}

vkp_view array_view_as(const struct array *array, vkp_type type, uint64_t count) {
    if (!array->temporary.type)
        return place_view(array->place, type, count);
    vkp_view view = array->temporary;
    view.type = type;
    view.count = count;
    return view;
}

vkp_view array_view(const struct array *array) {
    return array_view_as(array, array->layout.type, array->layout.count);
}

vkp_view array_count_view(const struct array *array) {
    return array->row_count ? array_view(array->row_count) : (vkp_view){0};
}

bool array_fetch_bits(struct memory *memory, const struct array *array, uint64_t position,
                      uint64_t *bits) {
    uint32_t size = vkp_type_size(array->layout.type);
    *bits = 0;
    return memory_read(memory, array->place, position * size, bits, size);
}

bool array_fetch_row_count(struct memory *memory, struct array *array) {
    if (!array->row_count)
        return true;
    struct layout capacity = array->layout;
    uint64_t shape[MAX_RANK];
    memcpy(shape, capacity.shape, capacity.rank * sizeof *shape);
    if (!array_fetch_bits(memory, array->row_count, 0, &shape[0]) ||
        !layout_make(capacity.type, capacity.rank, shape, &array->layout))
        return false;
    array->layout.boolean = capacity.boolean;
    array->row_count = NULL;
    return true;
}

bool array_fetch_text(struct memory *memory, const struct array *array, uint64_t position,
                      const char **text) {
    uint64_t bits = 0;
    if (!array_fetch_bits(memory, array, position, &bits))
        return false;
    char digits[NUMBER_TEXT_SIZE];
    *text = pool_format("%.*s", (int)number_format(array->layout.type, &bits, digits), digits);
    return true;
}
