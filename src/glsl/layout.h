/* C's side of shaders/program/layout.h. */
#ifndef VKPI_GLSL_LAYOUT_H
#define VKPI_GLSL_LAYOUT_H

#include "base/numbers.h"

#include <stdalign.h>
#include <vkprim/types.h>

#define VKPI_WORD uint32_t
#define VKPI_LONG alignas(8) uint64_t
#define VKPI_ADDRESS VKPI_LONG
/* This fills the largest push constants that are used. A device with fewer gets only the start. */
#define VKPI_TOP_CAPACITY 55

#include "program/layout.h"

typedef struct vkpi_push vkpi_push;
typedef struct vkpi_table_header vkpi_table_header;
typedef struct vkpi_record_header vkpi_record_header;
typedef struct vkpi_join vkpi_join;
typedef struct vkpi_relay vkpi_relay;

_Static_assert(sizeof(vkpi_push) == 256, "the push constants have another size");
_Static_assert(offsetof(vkpi_table_header, spare) == VKPI_SPARE_OFFSET &&
                   sizeof(vkpi_table_header) == VKPI_FAULTS_OFFSET &&
                   sizeof(vkpi_record_header) == VKPI_ARGUMENTS_OFFSET &&
                   sizeof(vkpi_join) == VKPI_RELAY_SIZE && sizeof(vkpi_relay) == VKPI_RELAY_SIZE &&
                   offsetof(vkpi_relay, word) == VKPI_RELAY_WORD_OFFSET,
               "an offset does not match its struct");

static inline uint32_t vkpi_top_capacity(uint32_t push_size) {
    return (push_size - (uint32_t)offsetof(vkpi_push, top)) / (uint32_t)sizeof(uint32_t);
}

static inline uint32_t vkpi_value_argument_size(vkp_type type) {
    return VKPI_CONSTANT_OFFSET + (uint32_t)vkpi_align(vkp_type_size(type), 8);
}

#endif
