/* Binds a primitive's input with all that is fused into it, and its count. */
#ifndef VKPI_GRAPH_FUSED_INPUT_H
#define VKPI_GRAPH_FUSED_INPUT_H

#include "graph/draft.h"

typedef struct vkpi_fused_input {
    const vkp_view *input;
    const char *label;        /* "input" if it is null */
    uint32_t flags;           /* for the input; the operands get its VKPI_IN_PLACE */
    const vkp_fusion *fusion; /* may be null */
    const vkp_view *count;
    const vkp_view *length_of; /* optional: gives the length if no input or operand does */
    const char *where;         /* optional: a condition, which sees the operands too */
    const char *index;         /* optional: scatter's, likewise */
    uint64_t width;            /* optional: the elements for each one of length_of */
} vkpi_fused_input;

/* The draft then has its length. The caller still sets the type of the map's result. */
vkp_result vkpi_bind_fused_input(vkpi_draft *draft, const vkpi_fused_input *desc,
                                 const vkpi_port **input);

static inline bool vkpi_draft_has_map(const vkpi_draft *draft) {
    return draft->code.form.text_at[VKPI_MAP] != 0;
}

/* For select and scatter, which store their elements as they are unless a map changes them. The
 * output may be missing. */
vkp_result vkpi_check_moved(vkpi_draft *draft, const vkpi_port *input, const vkpi_port *output);

#endif
