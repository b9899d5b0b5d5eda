/* Replaces $name and ${name.attribute} by a template's inputs. */
#ifndef VKPI_GLSL_PLACEHOLDERS_H
#define VKPI_GLSL_PLACEHOLDERS_H

#include "base/text.h"
#include "glsl/inputs.h"

typedef struct vkpi_input_range {
    const vkpi_input *begin;
    const vkpi_input *end;
} vkpi_input_range;

/* Steps past an input, and past an item's own inputs too. */
static inline const vkpi_input *vkpi_next_input(const vkpi_input *input) {
    return input + 1 + (input->sort == VKPI_ITEM_INPUT ? input->number : 0);
}

static inline vkpi_input_range vkpi_inputs_of_item(const vkpi_input *item) {
    return (vkpi_input_range){item + 1, vkpi_next_input(item)};
}

/* The first input with that name, or null. */
const vkpi_input *vkpi_find_input(vkpi_input_range range, vkpi_string name);

/* What a name means within one template file: one of its #input lines or #for variables. */
typedef struct vkpi_binding {
    vkpi_string name;
    const vkpi_input *input; /* null for a list */
    uint32_t position;       /* of a #for variable's item */
} vkpi_binding;

enum {
    VKPI_MAX_BINDINGS = 40
};

typedef struct vkpi_bindings {
    vkpi_input_range inputs; /* all that the file can ask for */
    vkpi_binding items[VKPI_MAX_BINDINGS];
    uint32_t count;
} vkpi_bindings;

/* The latest one with that name, or null. */
const vkpi_binding *vkpi_find_binding(const vkpi_bindings *bindings, vkpi_string name);

/* Stands for a verbatim input until the macros are expanded. The input's index follows it. */
#define VKPI_VERBATIM_MARK '\x01'

/* Appends the text with its placeholders filled in. Indices of verbatim inputs count from first. */
vkp_result vkpi_fill_placeholders(vkpi_text *out, vkpi_string text, const vkpi_bindings *bindings,
                                  const vkpi_input *first);

#endif
