#include "merge/entry.h"
#include "ops/reduction.h"

#include <vkprim/accumulate.h>

enum {
    STAGED_WORDS = 8, /* a thread */
    /* Elements a dispatch where loops are capped, and where the user's helpers have loops too. */
    CAPPED_LENGTH = 1 << 17,
    LOOPING_LENGTH = 1 << 8
};

typedef struct fold {
    vkpi_reduction reduction;
    const char *step;
    vkp_type value; /* what elements arrive as */
} fold;

static void emit_step(vkpi_lowering *l, const fold *f) {
    const vkpi_operator *op = f->reduction.op;
    if (f->step) {
        VKPI_LINE(l,
                  "#define K_PROMOTED $t0\nK_ACCUMULATOR k_own_step(K_PROMOTED k_user_a, K_VALUE "
                  "k_user_b)",
                  NULL, vkpi_type_promoted(op->type));
        vkpi_emit_returning(l, &(vkpi_expression){.label = "step",
                                                  .text = f->step,
                                                  .subject = vkpi_type_common(op->type, f->value),
                                                  .type = op->type});
        vkpi_glsl(l, "K_ACCUMULATOR k_step(K_ACCUMULATOR a, K_VALUE b) { return "
                     "k_own_step(K_PROMOTED(a), b); }\n");
        return;
    }
    vkpi_operator common = *op;
    common.type = f->value;
    vkpi_emit_operator(l, &common);
    vkpi_glsl(l, "K_ACCUMULATOR k_step(K_ACCUMULATOR a, K_VALUE b) {\n"
                 "    return K_ACCUMULATOR(k_leave(k_combine(k_enter(K_VALUE(a), 0ul), k_enter(b, "
                 "0ul))));\n}\n");
}

static vkp_result lower_ordered_stage(vkpi_lowering *l, const fold *f, uint64_t first,
                                      uint64_t length, bool is_last) {
    const vkpi_reduction *r = &f->reduction;
    uint32_t words = vkpi_type_words(f->value);
    uint32_t items = STAGED_WORDS / words;
    vkpi_begin_stage(l, l->policy->workgroup_size);
    l->recipe.needs.shared_words = items * words * l->policy->workgroup_size;
    vkpi_emit_accumulator(l, r->op);
    vkpi_emit_source(l, r->source, &(vkpi_source_form){.value = f->value, .widen_to = r->op->type});
    emit_step(l, f);
    vkpi_emit_finish(l, r->op, r->output.type);
    vkpi_pass_span(l, "k_output", &r->output);
    vkpi_pass_value_address(l, "k_init", &r->init);
    vkpi_pass_u64(l, "k_first", first);
    vkpi_pass_u64(l, "k_length", length);
    vkpi_pass_u32(l, "k_is_last", is_last);

    vkp_type type = r->op->type;
    bool narrows =
        vkp_type_is_float(type) && vkpi_scalar_size(type) < 8 && (f->step || type != f->value);
    vkpi_define(l, "K_NARROWED_WORDS", narrows ? vkpi_type_words(type) : 0);
    VKPI_LINE(l,
              "#define K_VALUE_WORDS $u0\n#define K_ITEMS $u1\n#define K_UNROLL $u2\n#include "
              "\"stages/accumulate.glsl\"\n",
              NULL, words, items, (uint32_t)vkpi_floor_power(l->policy->fold_unroll / words));
    return vkpi_end_stage(l, 1, 0);
}

static vkp_result lower_ordered(vkpi_lowering *l, const fold *f) {
    uint64_t count = f->reduction.source->count.most;
    uint64_t length = count;
    if (l->profile->loops_are_capped)
        length = vkpi_spends_loop_budget(l, f->reduction.source->fusion->helpers)
                     ? LOOPING_LENGTH
                     : CAPPED_LENGTH / vkpi_type_words(f->value);
    if (length < count)
        vkpi_take_scratch(l, f->reduction.op->type, 1);
    uint64_t first = 0;
    do {
        VKPI_TRY(lower_ordered_stage(l, f, first, length, count - first <= length));
        first += length;
    } while (first < count);
    return VKP_OK;
}

/* Integer arithmetic wraps, so converting first changes nothing; min and max need an exact one. */
static bool has_same_bits_in_parallel(const fold *f) {
    const vkpi_operator *op = f->reduction.op;
    const vkpi_source *source = f->reduction.source;
    if (f->step)
        return false;
    if (vkpi_op_is_order(op->op))
        return vkpi_type_fits(source->fusion->map ? f->value : source->input.type, op->type);
    return vkp_type_is_integer(f->value);
}

static vkp_result choose_value_type(fold *f) {
    const vkpi_source *source = f->reduction.source;
    const vkpi_operator *op = f->reduction.op;
    vkp_type element = source->input.type != 0 ? source->input.type : source->operands[0].type;
    bool as_it_is = f->step && !source->fusion->map;
    f->value = as_it_is ? vkpi_type_promoted(element) : vkpi_type_common(op->type, element);
    VKPI_REQUIRE(as_it_is || source->fusion->map ||
                     vkp_type_components(element) == vkp_type_components(op->type),
                 VKP_ERROR_TYPE,
                 "input is %s and the accumulator's type is %s: their components differ",
                 vkp_type_name(element), vkp_type_name(op->type));
    VKPI_REQUIRE(!vkpi_op_is_bitwise(op->op) || vkp_type_is_integer(f->value), VKP_ERROR_TYPE,
                 "and, or and xor need an integer input, not %s", vkp_type_name(element));
    return VKP_OK;
}

static vkp_result lower_accumulate(vkpi_lowering *l, const vkp_accumulate_desc *desc) {
    vkpi_source source;
    vkpi_operator op;
    fold f = {.reduction = {.source = &source, .op = &op, .segments = {.count = 1}},
              .step = desc->step};
    VKPI_REQUIRE(!desc->step || desc->op == VKP_OP_DEFAULT, VKP_ERROR_ARGUMENT,
                 "give op or step, not both");
    VKPI_TRY(vkpi_refuse_positions(desc->op));
    VKPI_REQUIRE(!desc->accumulator.fields[0].name, VKP_ERROR_ARGUMENT,
                 "a struct accumulator is for reduce and scan only");
    VKPI_TRY(vkpi_bind_source(
        l,
        &(vkpi_source_desc){
            .input = &desc->input, .role = "input", .fusion = &desc->fusion, .count = &desc->count},
        &source));
    VKPI_TRY(
        vkpi_bind(l, &desc->output, "output", VKPI_WRITES | VKPI_IN_PLACE, 1, &f.reduction.output));
    VKPI_TRY(
        vkpi_choose_operator(l, desc->op, NULL, &desc->accumulator, f.reduction.output.type, &op));
    VKPI_TRY(vkpi_check_operator_output(&op, &f.reduction.output));
    VKPI_TRY(vkpi_bind_value(l, &desc->init, "init", VKPI_IN_PLACE, op.type, &f.reduction.init));
    VKPI_TRY(choose_value_type(&f));
    return has_same_bits_in_parallel(&f) ? vkpi_lower_reduction(l, &f.reduction)
                                         : lower_ordered(l, &f);
}

VKPI_DEFINE_PRIMITIVE(accumulate, lower_accumulate)
