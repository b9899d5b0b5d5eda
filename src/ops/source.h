/* A stage's input with all that is fused into it; parts/source.glsl is the other half. */
#ifndef VKPI_OPS_SOURCE_H
#define VKPI_OPS_SOURCE_H

#include "ops/user_code.h"

#include <vkprim/fusion.h>

typedef struct vkpi_source {
    const vkp_fusion *fusion;
    vkpi_count count;
    vkpi_span input;
    vkpi_span indices;
    /* One more, for a primitive's own, such as select's flags. */
    vkpi_span operands[VKP_MAX_OPERANDS + 1];
    const char *operand_names[VKP_MAX_OPERANDS + 1];
    uint32_t operand_count;
    vkpi_value values[VKP_MAX_FUSED_VALUES];
    uint32_t value_count;
} vkpi_source;

typedef struct vkpi_source_desc {
    const vkp_view *input;
    const char *role;
    uint32_t flags;           /* for the input; the operands get its VKPI_IN_PLACE */
    const vkp_fusion *fusion; /* may be null */
    const vkp_view *count;
    const vkp_view *length_of; /* optional: gives the length if no input or operand does */
    bool has_condition;        /* which sees the operands too */
} vkpi_source_desc;

vkp_result vkpi_bind_source(vkpi_lowering *l, const vkpi_source_desc *desc, vkpi_source *source);

/* A source of spans that are bound already, or in scratch. */
vkpi_source vkpi_source_of(const vkpi_span *input, const vkpi_count *count);

/* Elements that a thread loads at once: batch packs of pack adjacent ones. */
typedef struct vkpi_batch {
    uint32_t pack;
    uint32_t batch;
} vkpi_batch;

/* also_packed is a type that each pack must suit too, or 0. */
vkpi_batch vkpi_choose_batch(const vkpi_lowering *l, const vkpi_source *source,
                             vkp_type also_packed);

typedef struct vkpi_source_form {
    vkp_type value;      /* K_VALUE; 0 for a struct that is declared already */
    vkp_type widen_to;   /* optional */
    bool keeps_bits;     /* without a map, load the input as unsigned: value is then that type */
    const char *own_map; /* static GLSL in x and the operands, instead of the user's map */
    vkpi_batch batch;    /* zeroed if the stage takes elements one by one */
} vkpi_source_form;

void vkpi_emit_source(vkpi_lowering *l, const vkpi_source *source, const vkpi_source_form *form);

/* Starts a function with the parameters of a map. signature is the static text before them. */
void vkpi_emit_map_head(vkpi_lowering *l, const vkpi_source *source, vkp_type widen_to,
                        const char *signature);

/* Defines macros with this prefix: an element's _SIZE is _UNITS words of _UNIT bytes each, and a
 * pack moves as _CHUNKS chunks of _CHUNK whole words. */
void vkpi_emit_packing(vkpi_lowering *l, const char *prefix, vkp_type type, uint32_t pack);

/* How many steps of a loop a thread should take over this source, of the wanted number. */
uint32_t vkpi_affordable_steps(const vkpi_lowering *l, const vkpi_source *source, uint32_t wanted);

#endif
