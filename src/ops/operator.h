/* The accumulator and operator of reduce, accumulate and scan, and the store of their results. */
#ifndef VKPI_OPS_OPERATOR_H
#define VKPI_OPS_OPERATOR_H

#include "ops/source.h"

typedef struct vkpi_operator {
    vkp_op op; /* VKP_OP_DEFAULT for the user's */
    const vkp_operator *custom;
    const vkp_accumulator *accumulator;
    vkp_type type; /* 0 for a struct */
    uint32_t field_count;
} vkpi_operator;

/* Checks that these fit each other. natural is the accumulator's type unless accumulator names one.
 * custom and accumulator may be null. */
vkp_result vkpi_choose_operator(const vkpi_lowering *l, vkp_op op, const vkp_operator *custom,
                                const vkp_accumulator *accumulator, vkp_type natural,
                                vkpi_operator *chosen);

/* Check that the source's values suit the accumulator, and that its results suit an output. */
vkp_result vkpi_check_operator_input(const vkpi_operator *op, const vkpi_source *source);
vkp_result vkpi_check_operator_output(const vkpi_operator *op, const vkpi_span *output);

static inline bool vkpi_op_finds_position(vkp_op op) {
    return op == VKP_OP_ARGMIN || op == VKP_OP_ARGMAX;
}

static inline vkp_result vkpi_refuse_positions(vkp_op op) {
    VKPI_REQUIRE(!vkpi_op_finds_position(op), VKP_ERROR_ARGUMENT,
                 "argmin and argmax are for reduce only");
    return VKP_OK;
}

static inline bool vkpi_op_is_order(vkp_op op) {
    return op == VKP_OP_MIN || op == VKP_OP_MAX || vkpi_op_finds_position(op);
}

static inline bool vkpi_op_is_bitwise(vkp_op op) {
    return op == VKP_OP_AND || op == VKP_OP_OR || op == VKP_OP_XOR;
}

uint32_t vkpi_state_words(const vkpi_operator *op);

/* The source and the three below: all that a parallel stage needs to combine its values. */
void vkpi_emit_combining(vkpi_lowering *l, const vkpi_operator *op, const vkpi_source *source,
                         const char *own_map, vkpi_batch batch);

/* In this order: Acc, before the source; after it the operator, which combines K_VALUEs; then, if
 * the stage needs them, the operator's subgroup and workgroup functions. */
void vkpi_emit_accumulator(vkpi_lowering *l, const vkpi_operator *op);
void vkpi_emit_operator(vkpi_lowering *l, const vkpi_operator *op);
void vkpi_emit_collectives(vkpi_lowering *l, const vkpi_operator *op);

/* parts/rank.glsl for the type's scalar. */
void vkpi_emit_rank(vkpi_lowering *l, vkp_type type);

/* K_OUTPUT and k_finish, which takes an Acc. */
void vkpi_emit_finish(vkpi_lowering *l, const vkpi_operator *op, vkp_type output);

/* k_output and parts/sink.glsl; with pack above 0, k_store_pack too where the output allows. */
void vkpi_emit_sink(vkpi_lowering *l, const vkpi_operator *op, const vkpi_span *output,
                    uint32_t pack);

#endif
