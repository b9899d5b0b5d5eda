/* The inputs of shaders/parts/source.glsl: a stage's elements, with all that is fused into them. */
#ifndef VKPI_LOWER_SOURCE_H
#define VKPI_LOWER_SOURCE_H

#include "lower/segments.h"

enum {
    VKPI_MAX_OPERANDS = VKP_MAX_OPERANDS + 1 /* one may be the primitive's own */
};

typedef struct vkpi_source {
    uint64_t length;
    const vkpi_port *count;
    const vkpi_port *input;
    const vkpi_port *indices;
    const vkpi_port *operands[VKPI_MAX_OPERANDS];
    uint32_t operand_count;
    const vkpi_code *code;
    const vkpi_segmentation *segments; /* null unless the stage locates its elements in some */
} vkpi_source;

vkpi_source vkpi_source_of_node(const vkpi_node *node);

/* A view alone, with no count on the device. It may be vkpi_no_port. */
vkpi_source vkpi_source_of_view(const vkpi_port *view, uint64_t length);

/* No view at all, and the node's length and count: the source of a pass that no member leads. */
vkpi_source vkpi_bare_source(const vkpi_node *node);

/* The node's source, which locates its elements if the node has segments. s holds those for it. */
vkp_result vkpi_lower_segmented_source(vkpi_lowering *l, vkpi_segmentation *s, vkpi_source *source);

static inline bool vkpi_is_fused(const vkpi_source *source) {
    return vkpi_code_text(source->code, VKPI_MAP) || vkpi_is_given(source->indices);
}

static inline bool vkpi_has_map(const vkpi_source *source) {
    return vkpi_code_text(source->code, VKPI_MAP) != NULL;
}

/* As vkpi_affordable_steps. The map's searches for segments are loops too, but bounded ones. */
static inline uint32_t vkpi_source_steps(const vkpi_lowering *l, const vkpi_source *source,
                                         uint32_t wanted) {
    bool searches =
        source->segments && vkpi_is_given(source->segments->offsets) && vkpi_has_map(source);
    return vkpi_affordable_steps(l, searches ? (uint32_t)vkpi_divide_up(wanted, 16) : wanted);
}

/* What a thread loads at once: `batch` packs of `pack` adjacent elements. */
typedef struct vkpi_batch {
    uint32_t pack;
    uint32_t batch;
    uint32_t largest_batch; /* what batch would be with the widest stream alone */
} vkpi_batch;

/* also_packed is a type that each pack must suit too, or 0. */
vkpi_batch vkpi_choose_batch(const vkpi_lowering *l, const vkpi_source *source,
                             vkp_type also_packed);

/* The same for a pass, whose packs have that many elements. For 0 they suit all that it walks. */
vkpi_batch vkpi_choose_fed_batch(const vkpi_lowering *l, uint32_t pack);

/* The words of the widest load or store that divides a pack of this type. */
uint32_t vkpi_chunk_words(const vkpi_lowering *l, vkp_type type, uint32_t pack);

typedef struct vkpi_source_form {
    vkp_type value;         /* what an element becomes; 0 for the user's struct */
    const char *value_from; /* a file of shaders/values/; null for the map or a conversion */
    bool keeps_bits;        /* without a map, the input is loaded as unsigned bits */
    vkpi_batch batch;       /* zeroed if the stage takes its elements one by one */
} vkpi_source_form;

/* If the stage leads a pass, this sets that too. */
void vkpi_set_source(vkpi_lowering *l, const vkpi_source *source, const vkpi_source_form *form);

/* Adds a view to the list of shaders/parts/packs.glsl. */
void vkpi_set_packed(vkpi_lowering *l, const char *name, vkp_type type, uint32_t pack);

/* The template's name for an operand's stream. */
const char *vkpi_operand_stream(uint32_t operand);

#endif
