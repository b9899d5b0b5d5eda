/* Operators, and expressions fused into a primitive's loads and stores.
 *
 * Each expression is one GLSL expression, whose result is converted to the type needed. It never
 * runs on padding, but may run more than once for an element. It computes as C does: narrow
 * integers are promoted, integers mix with any type, and large literals are widened. Floats
 * saturate when they become integers. docs/expressions.md has the details and the limits, and
 * docs/floats.md the promises for floats. */
#ifndef VKPRIM_FUSION_H
#define VKPRIM_FUSION_H

#include <vkprim/types.h>

VKP_BEGIN_DECLS

#define VKP_MAX_OPERANDS 4
#define VKP_MAX_FUSED_VALUES 4
#define VKP_MAX_FIELDS 8

typedef enum vkp_op {
    VKP_OP_DEFAULT, /* sum; for scatter, no operator */
    VKP_OP_SUM,
    VKP_OP_PRODUCT,
    VKP_OP_MIN, /* NaN if any element is; -0 counts as less than +0 */
    VKP_OP_MAX,
    VKP_OP_AND,
    VKP_OP_OR,
    VKP_OP_XOR,
    VKP_OP_ARGMIN, /* the first NaN, else the lowest index among equals */
    VKP_OP_ARGMAX
} vkp_op;

/* A second input. The map sees its element i under name. */
typedef struct vkp_operand {
    const char *name;
    vkp_view view; /* as long as the input, or as the indices if there are any */
} vkp_operand;

/* Every field is optional. */
typedef struct vkp_fusion {
    /* Element i is input[indices[i]], for each index. One outside the input yields the value 0
     * without running the map (select drops it), and is reported as VKP_ERROR_INDEX if it is read.
     */
    vkp_view indices;
    /* Replaces each element. In x (the element), i (its position, an int64_t), the operands and
     * the values. With a map the input may be left out, if operands give the length. In reduce,
     * accumulate and scan, x is first widened to the accumulator's type where that loses
     * nothing, and so is an operand if both are integers or both floats. There, a map from integers
     * to an integer accumulator may not yield a float. */
    const char *map;
    vkp_operand operands[VKP_MAX_OPERANDS];
    /* Visible in every expression of the member. */
    vkp_named_value values[VKP_MAX_FUSED_VALUES];
    /* Functions, constants, structs and macros in plain GLSL, private to the member. */
    const char *helpers;
} vkp_fusion;

typedef struct vkp_field {
    const char *name;
    vkp_type type;
} vkp_field;

/* What reduce, accumulate and scan compute in, which their GLSL calls Acc. Zeroed, it is the
 * output's type. */
typedef struct vkp_accumulator {
    /* A scalar or vector type, converted to the output's at the end. */
    vkp_type type;
    /* Or a struct of at most 32 scalars, 64-bit ones counting twice, for a user's operator. The
     * map builds it, as in "Acc(1, x, 0)". Without finish it is stored as C would lay out these
     * fields, in an output of VKP_BYTES(sizeof the struct). Not for accumulate. */
    vkp_field fields[VKP_MAX_FIELDS];
    /* Turns a result into the output's element. In a (the result) and i (the output position). */
    const char *finish;
} vkp_accumulator;

/* The user's associative operator. */
typedef struct vkp_operator {
    const char *combine;  /* in a (the earlier) and b (the later), both of type Acc */
    const char *identity; /* required with combine */
    bool commutes;        /* lets elements be combined out of order, which is faster */
} vkp_operator;

VKP_END_DECLS

#endif
