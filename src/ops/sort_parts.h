/* What the stages that sort have in common. shaders/parts/sort_rank.glsl is the other half. */
#ifndef VKPI_OPS_SORT_PARTS_H
#define VKPI_OPS_SORT_PARTS_H

#include "lower/units.h"

enum {
    VKPI_DIGITS = 256,
    VKPI_MAX_SORT_ITEMS = 16,
    VKPI_SORT_FAN_IN = 16 /* of the tree of counts */
};

/* A sort's settings. */
typedef struct vkpi_sort_order {
    vkp_type key;
    uint32_t first_bit;
    uint32_t end_bit;
    bool descending;
} vkpi_sort_order;

/* How the values move. They pass through shared memory, a word at a time. */
static inline vkpi_units vkpi_sort_units(const vkpi_profile *profile, const vkpi_port *values,
                                         const vkpi_port *output) {
    return vkpi_choose_units(profile, output->type,
                             vkpi_address_bits(values) | vkpi_address_bits(output),
                             sizeof(uint32_t));
}

/* Keys and their values or positions. */
typedef struct vkpi_pairs {
    vkpi_port keys, values;
} vkpi_pairs;

typedef struct vkpi_sort {
    vkpi_source source;
    vkpi_sort_order order;
    const vkpi_port *values; /* not given for positions */
    vkpi_pairs output;
} vkpi_sort;

/* The shape of a workgroup that ranks keys. */
typedef struct vkpi_sort_shape {
    uint32_t family, size, team, items, shared_words;
} vkpi_sort_shape;

vkpi_sort_shape vkpi_choose_sort_shape(const vkpi_lowering *l, const vkpi_sort *s, uint32_t family);
void vkpi_begin_sort_stage(vkpi_lowering *l, const vkpi_sort *s, const char *name,
                           const vkpi_sort_shape *shape);

/* Where a stage takes its values from, and where it puts both. */
void vkpi_set_sorted(vkpi_lowering *l, const vkpi_sort *s, const vkpi_port *values,
                     const vkpi_pairs *to);

/* If anything is fused into the source, stores its keys in scratch, which the source then reads
 * through mapped. Stages that read a key several times must find the very same bits. */
vkp_result vkpi_lower_plain_keys(vkpi_lowering *l, vkpi_source *source, vkp_type key,
                                 vkpi_port *mapped);

#endif
