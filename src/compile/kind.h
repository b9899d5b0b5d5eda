/* A kind is all that decides a stage's GLSL: its template, that template's inputs, and the names
 * and types of its arguments. Stages that differ only in their arguments' values share one.
 *
 * A kind is described for every stage of every member, so that must be cheap. The description is
 * only hashed, and no text is made until a shader is missing. */
#ifndef VKPI_COMPILE_KIND_H
#define VKPI_COMPILE_KIND_H

#include "glsl/prelude.h"
#include "graph/wiring.h"

/* How shaders/program/arguments.glsl reads an argument. */
typedef enum vkpi_reader {
    VKPI_READ_WORD,
    VKPI_READ_POSITION,
    VKPI_READ_ADDRESS,
    VKPI_READ_VIEW,
    VKPI_READ_COUNT,
    VKPI_READ_VALUE,
    VKPI_READ_VALUE_ADDRESS
} vkpi_reader;

/* It has no padding, so it can be hashed. */
typedef struct vkpi_parameter {
    const char *name; /* static */
    uint16_t reader;
    uint16_t offset;
    vkp_type type; /* of a value */
} vkpi_parameter;

enum {
    VKPI_MAX_PARAMETERS = VKPI_MAX_FIELDS + 24 /* a pass has those beside its leader's */
};

/* For vkpi_kind_needs.family. */
enum {
    VKPI_SMALL_SORTS = 1,
    VKPI_SORT_MOVES,
    VKPI_TOP_K_CHOICES,
    VKPI_LOOKUPS, /* these wait for load after load, so the registers of others would slow them */
    VKPI_GATHER_GROUPING,
    VKPI_GATHER_RESTORING,
    VKPI_CAPPED_LOOPS /* their tiles are tiny, and such a driver makes each pay for all the shader
                       */
};

/* What a kind asks of the shader around it. */
typedef struct vkpi_kind_needs {
    vkpi_workgroup workgroup;
    /* Nonzero for a kind whose registers and shared memory would slow others. It joins only those
     * with the same number. */
    uint32_t family;
    uint32_t code_offset; /* where the arguments of the user's code start */
    uint16_t parameter_count;
    uint16_t is_tiled; /* as shaders/program/kind.glsl has it */
} vkpi_kind_needs;

/* Kinds for which this is equal can go into one program. */
static inline uint32_t vkpi_program_key(const vkpi_kind_needs *needs) {
    return needs->workgroup.size << 8 | needs->family;
}

/* The part of a description that has a fixed size. Its strings are static. */
typedef struct vkpi_kind_head {
    const char *stage;     /* the template's name in shaders/stages/ */
    const vkpi_code *code; /* the user's code that it calls, or null */
    vkpi_kind_needs needs;
    vkpi_parameter parameters[VKPI_MAX_PARAMETERS];
    /* The code of each step of a pass. The inputs tell them apart, so these are not hashed. */
    uint32_t step_count;
    const vkpi_code *step_codes[VKPI_MAX_STEPS];
} vkpi_kind_head;

typedef struct vkpi_kind {
    vkpi_hash description_hash; /* of pointers too, so only good within this process */
    vkpi_hash hash;             /* the same in every process */
    vkpi_kind_head head;
    size_t input_count;
    vkpi_input inputs[];
} vkpi_kind;

/* Finds or makes the kind, which the registry then owns. */
vkp_result vkpi_get_kind(vkpi_registry *kinds, const vkpi_kind_head *head,
                         const vkpi_inputs *inputs, const vkpi_kind **kind);

/* Sets the inputs of shaders/program/kind.glsl or step.glsl, and of the kind's own template. */
void vkpi_set_kind(vkpi_inputs *inputs, const vkpi_kind *kind);

#endif
