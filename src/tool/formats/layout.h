/* The type and shape of an array, whose elements lie in C order. */
#ifndef TOOL_LAYOUT_H
#define TOOL_LAYOUT_H

#include <vkprim/types.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the file formats are written for a little-endian host"
#endif

enum {
    MAX_RANK = 64 /* NumPy's */
};

/* A bit for each type that an array can have. */
#define INTEGER_TYPES ((2U << VKP_U64) - (1U << VKP_I8))
#define ELEMENT_TYPES                                                                              \
    (INTEGER_TYPES | 1U << VKP_F16 | 1U << VKP_F32 | 1U << VKP_F64 | 1U << VKP_BF16)

struct layout {
    vkp_type type;
    bool boolean; /* NumPy's bool, held as u8 */
    uint32_t rank;
    uint64_t *shape; /* in the pool */
    uint64_t count;  /* of elements */
};

/* Refuses shapes whose bytes cannot be counted. */
bool layout_make(vkp_type type, uint32_t rank, const uint64_t *shape, struct layout *layout);

/* One axis of count elements, which must be few enough for their bytes to be counted. */
struct layout layout_flat(vkp_type type, uint64_t count);

static inline uint64_t layout_bytes(const struct layout *layout) {
    return layout->count * vkp_type_size(layout->type);
}

/* The length of the first axis, and the elements in each step along it. */
uint64_t layout_rows(const struct layout *layout);
uint64_t layout_row_length(const struct layout *layout);

#endif
