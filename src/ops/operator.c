#include "ops/operator.h"

#include "ops/structs.h"

static const vkp_operator NO_CUSTOM;
static const vkp_accumulator NO_ACCUMULATOR;

static vkp_result choose_type(const vkpi_lowering *l, vkp_type natural, vkpi_operator *op) {
    const vkp_accumulator *accumulator = op->accumulator;
    if (!accumulator->fields[0].name) {
        op->type = accumulator->type != 0 ? accumulator->type : natural;
        VKPI_TRY(vkpi_require_type(l, op->type,
                                   accumulator->type != 0
                                       ? "accumulator.type"
                                       : "the output, which gives the accumulator's type,",
                                   0));
        VKPI_REQUIRE(!vkpi_op_is_bitwise(op->op) || vkp_type_is_integer(op->type), VKP_ERROR_TYPE,
                     "and, or and xor need an integer accumulator, not %s",
                     vkp_type_name(op->type));
        return VKP_OK;
    }
    VKPI_REQUIRE(accumulator->type == 0, VKP_ERROR_ARGUMENT,
                 "the accumulator has both a type and fields");
    VKPI_REQUIRE(op->custom->combine, VKP_ERROR_ARGUMENT,
                 "a struct accumulator needs custom.combine");
    return vkpi_check_fields(l, accumulator->fields, &op->field_count);
}

vkp_result vkpi_choose_operator(const vkpi_lowering *l, vkp_op op, const vkp_operator *custom,
                                const vkp_accumulator *accumulator, vkp_type natural,
                                vkpi_operator *chosen) {
    custom = custom ? custom : &NO_CUSTOM;
    VKPI_REQUIRE((uint32_t)op <= VKP_OP_ARGMAX, VKP_ERROR_ARGUMENT, "op %d is no operator",
                 (int)op);
    VKPI_REQUIRE(!custom->combine || op == VKP_OP_DEFAULT, VKP_ERROR_ARGUMENT,
                 "give op or custom.combine, not both");
    VKPI_REQUIRE(!custom->combine == !custom->identity, VKP_ERROR_ARGUMENT,
                 "custom.combine and custom.identity need each other");
    *chosen = (vkpi_operator){op == VKP_OP_DEFAULT && !custom->combine ? VKP_OP_SUM : op, custom,
                              accumulator ? accumulator : &NO_ACCUMULATOR, 0, 0};
    return choose_type(l, natural, chosen);
}

vkp_result vkpi_check_operator_input(const vkpi_operator *op, const vkpi_source *source) {
    vkp_type input = source->input.type;
    if (source->fusion->map)
        return VKP_OK;
    VKPI_REQUIRE(op->type != 0, VKP_ERROR_ARGUMENT,
                 "a struct accumulator needs a map that builds it");
    const char *fault = NULL;
    if (vkp_type_components(input) != vkp_type_components(op->type))
        fault = "their components differ";
    else if (vkp_type_is_float(input) && !vkp_type_is_float(op->type))
        fault = "only a map may turn floats into integers";
    else if (vkpi_op_is_order(op->op) && vkp_type_is_integer(op->type) &&
             !vkpi_type_fits(input, op->type))
        fault = "elements that do not fit would be out of order";
    VKPI_REQUIRE(!fault, VKP_ERROR_TYPE, "input is %s and the accumulator's type is %s: %s",
                 vkp_type_name(input), vkp_type_name(op->type), fault);
    return VKP_OK;
}

vkp_result vkpi_check_operator_output(const vkpi_operator *op, const vkpi_span *output) {
    if (op->type == 0 && !op->accumulator->finish)
        return vkpi_check_struct_output(op->accumulator->fields, op->field_count, output);
    VKPI_REQUIRE(!vkpi_type_is_record(output->type), VKP_ERROR_TYPE,
                 "output is bytes, but must have a scalar or vector type");
    VKPI_REQUIRE(op->accumulator->finish ||
                     vkp_type_components(output->type) == vkp_type_components(op->type),
                 VKP_ERROR_TYPE,
                 "output is %s and the accumulator's type is %s: their components differ",
                 vkp_type_name(output->type), vkp_type_name(op->type));
    return VKP_OK;
}

static vkp_type widest_part(const vkpi_operator *op) {
    vkp_type widest = op->type;
    for (uint32_t i = 0; i < op->field_count; i++) {
        if (vkpi_scalar_size(op->accumulator->fields[i].type) == 8)
            widest = op->accumulator->fields[i].type;
    }
    return widest;
}

static vkp_type rank_type(vkp_type type) {
    return vkpi_type_like(type, vkpi_scalar_size(type) == 8 ? VKP_U64 : VKP_U32);
}

uint32_t vkpi_state_words(const vkpi_operator *op) {
    if (op->type == 0)
        return vkpi_struct_words(op->accumulator->fields, op->field_count);
    uint32_t words = vkpi_type_words(op->type);
    return vkpi_op_finds_position(op->op) ? 2 * words + 2 * vkp_type_components(op->type) : words;
}

void vkpi_emit_accumulator(vkpi_lowering *l, const vkpi_operator *op) {
    if (op->type != 0) {
        VKPI_LINE(l, "#define $v0 $t1\n#define K_ACCUMULATOR $t1\n", NULL, vkpi_string(l, "Acc"),
                  op->type);
        return;
    }
    VKPI_LINE(l, "#define K_VALUE $v0\n#define K_ACCUMULATOR K_VALUE\n", NULL,
              vkpi_string(l, "Acc"));
    vkpi_emit_struct(l, "K_VALUE", op->accumulator->fields, op->field_count);
    vkpi_emit_struct_zero(l, op->accumulator->fields, op->field_count);
}

void vkpi_emit_rank(vkpi_lowering *l, vkp_type type) {
    VKPI_LINE(l,
              "#define K_RANK $t0\n#define K_RANK_BITS $u1\n#define K_FRACTION_BITS $u2\n#define "
              "K_SIGNED $u3\n#include \"parts/rank.glsl\"\n",
              NULL, vkp_type_scalar(rank_type(type)), 8 * vkpi_scalar_size(type),
              vkpi_fraction_bits(type), vkp_type_is_signed(type) || vkp_type_is_float(type));
}

static void emit_order(vkpi_lowering *l, const vkpi_operator *op) {
    vkp_type ranks = rank_type(op->type);
    vkp_type positions = vkpi_type_like(op->type, VKP_U64);
    vkpi_emit_rank(l, op->type);
    VKPI_LINE(l, "#define K_GREATEST $u0\n#define K_COMPONENTS $u1\n", NULL,
              op->op == VKP_OP_MAX || op->op == VKP_OP_ARGMAX, vkp_type_components(op->type));
    if (!vkpi_op_finds_position(op->op)) {
        VKPI_LINE(l, "#define K_STATE $t0\n#include \"operators/extreme.glsl\"\n", NULL, ranks);
        return;
    }
    vkp_field fields[] = {{"rank", ranks}, {"bits", ranks}, {"position", positions}};
    VKPI_LINE(l, "#define K_STATE k_state\n#define K_RANKS $t0\n#define K_POSITIONS $t1\n", NULL,
              ranks, positions);
    vkpi_emit_struct(l, "K_STATE", fields, VKPI_LENGTH(fields));
    VKPI_INCLUDE(l, "operators/position.glsl");
}

static void emit_arithmetic(vkpi_lowering *l, const vkpi_operator *op) {
    static const struct {
        const char *symbol;
        const char *identity;
    } operators[] = {
        [VKP_OP_SUM] = {"+", "K_VALUE(0)"},  [VKP_OP_PRODUCT] = {"*", "K_VALUE(1)"},
        [VKP_OP_AND] = {"&", "~K_VALUE(0)"}, [VKP_OP_OR] = {"|", "K_VALUE(0)"},
        [VKP_OP_XOR] = {"^", "K_VALUE(0)"},
    };
    VKPI_LINE(l, "K_VALUE k_identity() { return $n; }\n", operators[op->op].identity, 0);
    VKPI_LINE(l, "K_VALUE k_combine(K_VALUE a, K_VALUE b) { return a $n b; }\n",
              operators[op->op].symbol, 0);
}

void vkpi_emit_operator(vkpi_lowering *l, const vkpi_operator *op) {
    if (vkpi_op_is_order(op->op)) {
        emit_order(l, op);
        return;
    }
    if (op->custom->combine) {
        vkpi_glsl(l, "K_VALUE k_identity()");
        vkpi_emit_returning(l, &(vkpi_expression){.label = "identity",
                                                  .text = op->custom->identity,
                                                  .subject = widest_part(op),
                                                  .type = op->type});
        vkpi_glsl(l, "K_VALUE k_combine(K_VALUE k_user_a, K_VALUE k_user_b)");
        vkpi_emit_returning(l, &(vkpi_expression){.label = "combine",
                                                  .text = op->custom->combine,
                                                  .subject = widest_part(op),
                                                  .type = op->type});
    } else {
        emit_arithmetic(l, op);
    }
    VKPI_INCLUDE(l, "operators/plain.glsl");
}

void vkpi_emit_collectives(vkpi_lowering *l, const vkpi_operator *op) {
    l->recipe.needs.collective_words = vkpi_state_words(op);
    VKPI_LINE(l, "#define K_STATE_WORDS $u0\n#include \"operators/collectives.glsl\"\n", NULL,
              vkpi_state_words(op));
}

void vkpi_emit_combining(vkpi_lowering *l, const vkpi_operator *op, const vkpi_source *source,
                         const char *own_map, vkpi_batch batch) {
    vkpi_emit_accumulator(l, op);
    vkpi_source_form form = {
        .value = op->type, .widen_to = own_map ? 0 : op->type, .own_map = own_map, .batch = batch};
    vkpi_emit_source(l, source, &form);
    vkpi_emit_operator(l, op);
    vkpi_emit_collectives(l, op);
}

void vkpi_emit_finish(vkpi_lowering *l, const vkpi_operator *op, vkp_type output) {
    VKPI_LINE(l,
              "#define K_OUTPUT $t0\nK_OUTPUT k_finish(K_ACCUMULATOR k_user_a, int64_t k_user_i)",
              NULL, output);
    if (op->accumulator->finish)
        vkpi_emit_returning(l, &(vkpi_expression){.label = "finish",
                                                  .text = op->accumulator->finish,
                                                  .subject = widest_part(op),
                                                  .type = output});
    else
        vkpi_glsl(l, " { return K_OUTPUT(k_user_a); }\n");
}

void vkpi_emit_sink(vkpi_lowering *l, const vkpi_operator *op, const vkpi_span *output,
                    uint32_t pack) {
    vkp_type type = output->type;
    vkpi_pass_span(l, "k_output", output);
    if (vkpi_type_is_record(type))
        vkpi_emit_struct_store(l, op->accumulator->fields, op->field_count);
    else
        vkpi_emit_finish(l, op, type);
    if (pack != 0 && !vkpi_type_is_record(type))
        vkpi_emit_packing(l, "K_OUTPUT", type, pack);
    VKPI_INCLUDE(l, "parts/sink.glsl");
}
