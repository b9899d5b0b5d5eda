#include "merge/entry.h"
#include "ops/mapping.h"
#include "ops/moved.h"
#include "ops/operator.h"

#include <inttypes.h>
#include <vkprim/scatter.h>

enum {
    DEPTH = 4, /* indices that a thread has in flight */
    PRIVATE_WORDS = VKPI_PLAIN_SHARED_WORDS,
    PRIVATE_TILES = 32
};

typedef struct scatter {
    const vkp_scatter_desc *desc;
    vkpi_moved moved;
    vkpi_span indices, output;
} scatter;

static vkp_result end_visiting(vkpi_lowering *l, const scatter *s, const vkpi_span *output,
                               uint32_t steps, const char *include) {
    uint32_t tile = l->policy->workgroup_size * DEPTH * steps;
    vkpi_pass_span(l, "k_targets", &s->indices);
    vkpi_pass_span(l, "k_output", output);
    vkpi_pass_u32(l, "k_tile", tile);
    vkpi_pass_u32(l, "k_reports", !s->desc->ignore_outside);
    VKPI_LINE(l, "#define K_INDEX $t0\n#define K_DEPTH $u1\n$n", include, s->indices.type, DEPTH);
    return vkpi_end_stage(l, vkpi_divide_up(s->indices.count, tile), 0);
}

static vkp_result lower_claiming(vkpi_lowering *l, const scatter *s, const vkpi_span *claims,
                                 bool zeroes) {
    vkpi_begin_stage(l, l->policy->workgroup_size);
    vkpi_pass_count(l, &s->moved.source.count);
    vkpi_pass_u32(l, "k_zeroes", zeroes);
    return end_visiting(l, s, claims, l->policy->batches_per_tile,
                        "#include \"stages/scatter_claim.glsl\"\n");
}

static vkp_result lower_plain(vkpi_lowering *l, scatter *s) {
    vkpi_span claims = {0};
    VKPI_REQUIRE(!s->desc->keep_output, VKP_ERROR_ARGUMENT, "keep_output needs an operator");
    VKPI_TRY(vkpi_prepare_move(l, &s->output, &s->moved));
    if (!s->desc->unique) {
        VKPI_REQUIRE(s->indices.count <= (uint64_t)UINT32_MAX + 1, VKP_ERROR_LIMIT,
                     "%" PRIu64 " indices that may repeat pass the limit of 2^32",
                     s->indices.count);
        claims = vkpi_take_scratch(l, VKP_U32, s->output.count);
        VKPI_TRY(lower_claiming(l, s, &claims, true));
        VKPI_TRY(lower_claiming(l, s, &claims, false));
    }
    vkpi_begin_stage(l, l->policy->workgroup_size);
    vkpi_emit_moved(l, &s->moved);
    vkpi_pass_span(l, "k_claims", &claims);
    return end_visiting(l, s, &s->output,
                        vkpi_moving_steps(l, &s->moved, l->policy->batches_per_tile),
                        "#include \"stages/scatter.glsl\"\n");
}

/* Of the output's type, extended to 64 bits. */
static uint64_t identity_of(vkp_op op, vkp_type type) {
    uint64_t greatest =
        UINT64_MAX >> (64 - 8 * vkpi_scalar_size(type) + (vkp_type_is_signed(type) ? 1 : 0));
    if (op == VKP_OP_MIN)
        return greatest;
    if (op == VKP_OP_MAX)
        return vkp_type_is_signed(type) ? ~greatest : 0;
    return op == VKP_OP_AND ? UINT64_MAX : 0;
}

static vkp_result lower_conversion(vkpi_lowering *l, const vkpi_span *from, const vkpi_span *to) {
    vkpi_source source = vkpi_source_of(from, &(vkpi_count){.most = to->count});
    return vkpi_lower_mapping(l, &source, to);
}

static vkp_result lower_identities(vkpi_lowering *l, const scatter *s, const vkpi_span *cells) {
    vkpi_source source = vkpi_source_of(&(vkpi_span){0}, &(vkpi_count){.most = cells->count});
    vkpi_begin_stage(l, l->policy->workgroup_size);
    vkpi_pass_u64(l, "k_identity", identity_of(s->desc->op, s->output.type));
    return vkpi_end_mapping(l, &source, cells, "k_identity");
}

static vkp_result lower_atomics(vkpi_lowering *l, const scatter *s, const vkpi_span *cells) {
    static const char *const atomics[] = {
        [VKP_OP_SUM] = "atomicAdd", [VKP_OP_MIN] = "atomicMin", [VKP_OP_MAX] = "atomicMax",
        [VKP_OP_AND] = "atomicAnd", [VKP_OP_OR] = "atomicOr",   [VKP_OP_XOR] = "atomicXor"};
    vkp_op op = s->desc->op;
    bool is_order = vkpi_op_is_order(op);
    uint32_t cell_words = vkpi_type_words(vkp_type_scalar(cells->type));
    uint32_t steps = l->policy->batches_per_tile;
    /* Shared memory has no 64-bit min and max, and pays only if a tile has more elements than
     * cells. */
    uint64_t words = cells->count * vkpi_type_words(cells->type);
    bool is_private = words <= PRIVATE_WORDS && s->indices.count > 4 * words &&
                      !(is_order && cell_words == 2) && !l->profile->is_cpu;
    if (is_private)
        steps *= (uint32_t)vkpi_min(vkpi_floor_power(s->indices.count >> 19), PRIVATE_TILES);
    vkpi_begin_stage(l, l->policy->workgroup_size);
    l->recipe.needs.shared_words = PRIVATE_WORDS;
    vkpi_emit_source(l, &s->moved.source, &(vkpi_source_form){.value = s->output.type});
    vkpi_pass_u32(l, "k_private", is_private);
    VKPI_LINE(l,
              "#define K_CELLS $t0\n#define K_CELL $t1\n#define K_COMPONENTS $u2\n#define "
              "K_CELL_WORDS $u3\n",
              NULL, cells->type, vkp_type_scalar(cells->type), vkp_type_components(cells->type),
              cell_words);
    VKPI_LINE(l,
              "#define K_ATOMIC $n\n#define K_IS_SUM $u0\n#define K_IS_ORDER $u1\n#define K_FLIP "
              "$u2u\n#define K_SHARED_IDENTITY $u3u\n",
              atomics[op], op == VKP_OP_SUM, is_order,
              is_order && vkp_type_is_signed(cells->type) ? 1U << 31 : 0,
              (uint32_t)identity_of(op, VKP_U32));
    return end_visiting(l, s, cells, vkpi_affordable_steps(l, &s->moved.source, steps),
                        "#include \"stages/scatter_combine.glsl\"\n");
}

static vkp_result lower_combining(vkpi_lowering *l, const scatter *s) {
    const vkp_scatter_desc *desc = s->desc;
    vkp_type type = s->output.type;
    vkpi_operator op;
    VKPI_REQUIRE(desc->op != VKP_OP_PRODUCT && !vkpi_op_finds_position(desc->op),
                 VKP_ERROR_ARGUMENT, "scatter has no product, argmin or argmax");
    VKPI_TRY(vkpi_require_type(l, type, "with an operator, output", VKPI_INTEGER));
    VKPI_TRY(vkpi_choose_operator(l, desc->op, NULL, NULL, type, &op));
    VKPI_TRY(vkpi_check_operator_input(&op, &s->moved.source));
    if (vkpi_op_is_order(desc->op) && vkpi_scalar_size(type) == 8)
        VKPI_TRY(
            vkpi_require_features(l, VKPI_BIT(VKPI_ATOMICS64), "output", "a 64-bit min or max"));

    /* An atomic on a narrow element would touch its neighbours, so those are combined in scratch.
     */
    bool is_narrow = vkpi_scalar_size(type) < 4;
    vkpi_span cells =
        is_narrow ? vkpi_take_scratch(l, vkpi_type_promoted(type), s->output.count) : s->output;
    if (!desc->keep_output)
        VKPI_TRY(lower_identities(l, s, &cells));
    else if (is_narrow)
        VKPI_TRY(lower_conversion(l, &s->output, &cells));
    VKPI_TRY(lower_atomics(l, s, &cells));
    return is_narrow ? lower_conversion(l, &cells, &s->output) : VKP_OK;
}

static vkp_result lower_scatter(vkpi_lowering *l, const vkp_scatter_desc *desc) {
    scatter s;
    s.desc = desc;
    bool combines = desc->op != VKP_OP_DEFAULT;
    VKPI_TRY(vkpi_bind_source(l,
                              &(vkpi_source_desc){.input = &desc->input,
                                                  .role = "input",
                                                  .flags = combines ? 0 : VKPI_RECORDS,
                                                  .fusion = &desc->fusion,
                                                  .count = &desc->count,
                                                  .length_of = &desc->indices},
                              &s.moved.source));
    VKPI_TRY(vkpi_bind(l, &desc->indices, "indices", VKPI_INDICES | VKPI_EXACT,
                       s.moved.source.count.most, &s.indices));
    VKPI_TRY(
        vkpi_bind(l, &desc->output, "output", VKPI_WRITES | VKPI_RECORDS, VKPI_WHOLE, &s.output));
    if (!desc->ignore_outside)
        vkpi_may_fault_below(l, s.indices.count);
    return combines ? lower_combining(l, &s) : lower_plain(l, &s);
}

VKPI_DEFINE_PRIMITIVE(scatter, lower_scatter)
