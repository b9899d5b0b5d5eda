/* Checking the application's views. */
#ifndef VKPI_BASE_VIEWS_H
#define VKPI_BASE_VIEWS_H

#include <vkprim/types.h>

static inline bool vkpi_view_is_given(const vkp_view *view) {
    return view->type != 0 || view->base != 0 || view->count != 0;
}

static inline bool vkpi_value_is_given(const vkp_value *value) {
    return value->type != 0 || vkpi_view_is_given(&value->source);
}

static inline uint64_t vkpi_view_address(const vkp_view *view) {
    return view->base + view->offset;
}

uint32_t vkpi_view_stride(const vkp_view *view);

/* Whether the view is aligned and within its memory. role names it in messages. */
vkp_result vkpi_view_check(const vkp_view *view, const char *role);

#endif
