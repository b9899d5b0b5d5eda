#include "formats/layout.h"

#include "base/numbers.h"
#include "base/pool.h"

bool layout_make(vkp_type type, uint32_t rank, const uint64_t *shape, struct layout *layout) {
    if (rank > MAX_RANK)
        return FAIL("the shape has %u axes, and %d is the most", rank, MAX_RANK);
    *layout = (struct layout){.type = type, .rank = rank, .count = 1};
    layout->shape = pool_allocate(rank * sizeof *shape);
    /* The overflow check skips axes of length 0, which would hide an overflow in the product of the
     * others, such as the length of a row. */
    uint64_t bytes = vkp_type_size(type);
    for (uint32_t axis = 0; axis < rank; axis++) {
        if (shape[axis] && (!vkpi_multiply_add(bytes, shape[axis], 0, &bytes) || bytes >> 63))
            return FAIL("the shape needs 2^63 bytes or more");
        layout->shape[axis] = shape[axis];
        layout->count *= shape[axis];
    }
    return true;
}

struct layout layout_flat(vkp_type type, uint64_t count) {
    uint64_t *shape = pool_allocate(sizeof *shape);
    *shape = count;
    return (struct layout){.type = type, .rank = 1, .shape = shape, .count = count};
}

uint64_t layout_rows(const struct layout *layout) {
    return layout->rank ? layout->shape[0] : 1;
}

uint64_t layout_row_length(const struct layout *layout) {
    uint64_t length = 1;
    for (uint32_t axis = 1; axis < layout->rank; axis++)
        length *= layout->shape[axis];
    return length;
}
