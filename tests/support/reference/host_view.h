/* The reference's way into views. A device address with a mirror leads to the mirror; any other
 * address is the host's own, so vkp_view_at((uintptr_t)pointer, ...) names host memory. */
#ifndef SUPPORT_REFERENCE_HOST_VIEW_H
#define SUPPORT_REFERENCE_HOST_VIEW_H

#include "support/reference/number.h"

#include <string.h>

void mirror_add(uint64_t address, uint64_t size, uint8_t *mirror);
void mirrors_clear(void);

/* Zeroed for a view that is not given. */
typedef struct host_view {
    uint8_t *data;
    uint64_t count;
    uint32_t stride;
    uint32_t element_size;
    uint32_t scalar_size;
    uint32_t components;
    vkp_type scalar;
} host_view;

host_view host_view_of(vkp_view view);

static inline uint8_t *host_at(const host_view *view, uint64_t i) {
    return view->data + i * view->stride;
}

number host_get(const host_view *view, uint64_t i, uint32_t component);
/* Converts n to the view's type. */
void host_set(const host_view *view, uint64_t i, uint32_t component, number n);

/* Does nothing for a view that is not given. */
void store_integer(const host_view *view, uint64_t i, uint64_t value);

/* capacity, or the length of the view if that is given and shorter. */
uint64_t capacity_within(uint64_t capacity, const host_view *view);

/* The first component of element i, for views that are touched only a few times. */
number view_get(vkp_view view, uint64_t i);
void view_set(vkp_view view, uint64_t i, number n);

/* The one element of a constant or of a value in memory. value must outlive the result. */
host_view host_view_of_value(const vkp_value *value);

/* A descriptor's device-side count, clamped to capacity; capacity if there is none. */
uint64_t clamped_count(vkp_view count, uint64_t capacity);

#endif
