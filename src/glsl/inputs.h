/* The named inputs of a template, which it sees as $placeholders. */
#ifndef VKPI_GLSL_INPUTS_H
#define VKPI_GLSL_INPUTS_H

#include "base/host_memory.h"

#include <stdbool.h>
#include <vkprim/types.h>

typedef enum vkpi_input_sort {
    VKPI_NUMBER_INPUT,
    VKPI_TYPE_INPUT,     /* has attributes, as in ${type.size}; glsl/placeholders.c lists them */
    VKPI_TEXT_INPUT,     /* becomes part of the template */
    VKPI_VERBATIM_INPUT, /* the user's text, which is copied without being looked at */
    VKPI_ITEM_INPUT      /* an item of the list with this name; its own inputs follow it */
} vkpi_input_sort;

/* It has no padding, so an array of these can be hashed. The strings are not copied. */
typedef struct vkpi_input {
    const char *name;
    const char *text;
    uint32_t sort;
    uint32_t number; /* also a vkp_type, or how many inputs an item has */
} vkpi_input;

/* Running out of memory is remembered, so that the owner checks once. */
typedef struct vkpi_inputs {
    const vkpi_host *host;
    vkpi_input *items;
    size_t count;
    size_t capacity;
    bool failed;
} vkpi_inputs;

static inline void vkpi_set_input(vkpi_inputs *inputs, const char *name, const char *text,
                                  vkpi_input_sort sort, uint32_t number) {
    if (VKPI_PUSH(inputs->host, *inputs, ((vkpi_input){name, text, sort, number})) != VKP_OK)
        inputs->failed = true;
}

static inline void vkpi_set_number(vkpi_inputs *inputs, const char *name, uint32_t number) {
    vkpi_set_input(inputs, name, NULL, VKPI_NUMBER_INPUT, number);
}

static inline void vkpi_set_type(vkpi_inputs *inputs, const char *name, vkp_type type) {
    vkpi_set_input(inputs, name, NULL, VKPI_TYPE_INPUT, type);
}

static inline void vkpi_set_text(vkpi_inputs *inputs, const char *name, const char *text) {
    vkpi_set_input(inputs, name, text, VKPI_TEXT_INPUT, 0);
}

static inline void vkpi_set_verbatim(vkpi_inputs *inputs, const char *name, const char *text) {
    vkpi_set_input(inputs, name, text, VKPI_VERBATIM_INPUT, 0);
}

/* The inputs that are set from here to vkpi_end_item, which takes the result, are the item's. */
static inline size_t vkpi_begin_item(vkpi_inputs *inputs, const char *list) {
    vkpi_set_input(inputs, list, NULL, VKPI_ITEM_INPUT, 0);
    return inputs->count;
}

static inline void vkpi_end_item(vkpi_inputs *inputs, size_t begin) {
    if (!inputs->failed)
        inputs->items[begin - 1].number = (uint32_t)(inputs->count - begin);
}

static inline vkp_result vkpi_inputs_result(const vkpi_inputs *inputs) {
    return inputs->failed ? VKPI_OUT_OF_MEMORY : VKP_OK;
}

#endif
