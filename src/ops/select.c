#include "base/views.h"
#include "merge/entry.h"
#include "ops/look_back.h"
#include "ops/moved.h"
#include "ops/operator.h"

#include <vkprim/select.h>

typedef struct selection {
    vkpi_moved moved;
    vkpi_span output, positions, selected;
    uint64_t capacity;
} selection;

static vkp_result bind_input(vkpi_lowering *l, const vkp_select_desc *desc, vkpi_source *source) {
    bool has_flags = vkpi_view_is_given(&desc->flags);
    VKPI_REQUIRE(has_flags != (desc->where != NULL), VKP_ERROR_ARGUMENT,
                 "give exactly one of flags and where");
    uint32_t flags =
        (has_flags ? VKPI_RECORDS : 0) | (vkpi_view_is_given(&desc->output) ? 0 : VKPI_OPTIONAL);
    VKPI_TRY(vkpi_bind_source(l,
                              &(vkpi_source_desc){.input = &desc->input,
                                                  .role = "input",
                                                  .flags = flags,
                                                  .fusion = &desc->fusion,
                                                  .count = &desc->count,
                                                  .length_of = &desc->flags,
                                                  .has_condition = !has_flags},
                              source));
    if (!has_flags)
        return VKP_OK;
    source->operand_names[source->operand_count] = "vkp_flag";
    return vkpi_bind(l, &desc->flags, "flags", VKPI_INDICES | VKPI_EXACT, source->count.most,
                     &source->operands[source->operand_count++]);
}

static vkp_result bind_outputs(vkpi_lowering *l, const vkp_select_desc *desc, selection *s) {
    uint64_t length = s->moved.source.count.most;
    bool has_output = vkpi_view_is_given(&desc->output);
    bool has_positions = vkpi_view_is_given(&desc->positions);
    VKPI_REQUIRE(has_output || !desc->fusion.map, VKP_ERROR_ARGUMENT, "a map needs output");
    VKPI_REQUIRE(has_output || has_positions, VKP_ERROR_ARGUMENT, "give output, positions or both");
    s->capacity = vkpi_min(length, vkpi_min(has_output ? desc->output.count : length,
                                            has_positions ? desc->positions.count : length));
    if (s->capacity < length)
        vkpi_may_fault_below(l, s->capacity);
    uint32_t integer = VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE;
    VKPI_TRY(vkpi_bind(l, &desc->output, "output", VKPI_WRITES | VKPI_OPTIONAL | VKPI_RECORDS,
                       s->capacity, &s->output));
    VKPI_TRY(vkpi_bind(l, &desc->positions, "positions", integer, s->capacity, &s->positions));
    VKPI_TRY(vkpi_require_positions(&s->positions, "positions", length));
    VKPI_TRY(vkpi_bind(l, &desc->selected, "selected", integer, 1, &s->selected));
    s->selected.stride = vkp_type_size(s->selected.type); /* tells the shader its width */
    return vkpi_require_positions(&s->selected, "selected", s->capacity);
}

/* As many elements as the policy's words hold, in fours. */
static uint32_t choose_items(const vkpi_lowering *l, const vkpi_source *source) {
    uint32_t words = source->input.type != 0 ? vkpi_type_words(source->input.type) : 0;
    for (uint32_t i = 0; i < source->operand_count; i++)
        words += vkpi_type_words(source->operands[i].type);
    return 4 * vkpi_max32(l->policy->select_words / 4 / vkpi_max32(words, 1), 1);
}

static vkp_result lower_select(vkpi_lowering *l, const vkp_select_desc *desc) {
    selection s;
    const vkpi_source *source = &s.moved.source;
    vkpi_operator sum;
    VKPI_TRY(bind_input(l, desc, &s.moved.source));
    VKPI_TRY(bind_outputs(l, desc, &s));
    VKPI_TRY(vkpi_prepare_move(l, &s.output, &s.moved));
    VKPI_TRY(vkpi_choose_operator(l, VKP_OP_SUM, NULL, NULL, VKP_U64, &sum));

    vkpi_begin_stage(l, l->policy->workgroup_size);
    l->recipe.needs.arithmetic = true;
    vkpi_emit_moved(l, &s.moved);
    vkpi_emit_map_head(l, source, 0, "uint k_condition");
    if (desc->where)
        vkpi_emit_returning(l, &(vkpi_expression){.label = "where",
                                                  .text = desc->where,
                                                  .subject = source->input.type,
                                                  .type = VKP_U32,
                                                  .is_condition = true});
    else
        vkpi_glsl(l, " { return uint(k_user_vkp_flag != 0); }\n");
    VKPI_INCLUDE(l, "operators/count.glsl");
    vkpi_emit_collectives(l, &sum);
    vkpi_pass_span(l, "k_output", &s.output);
    vkpi_pass_span(l, "k_selected", &s.selected);
    vkpi_pass_u64(l, "k_capacity", s.capacity);
    if (s.positions.type != 0) {
        vkpi_define_type(l, "K_POSITION", s.positions.type);
        vkpi_pass_span(l, "k_positions", &s.positions);
    }
    uint32_t items = choose_items(l, source);
    VKPI_LINE(l,
              "#define K_ITEMS $u0\n#define K_QUARTETS $u1\n#define K_HAS_OUTPUT $u2\n"
              "#define K_USES_BALLOTS $u3\n",
              NULL, items, items / 4, s.output.type != 0,
              l->policy->ballots_are_fast &&
                  vkpi_uses_subgroups(l->profile, l->policy->workgroup_size));
    return vkpi_end_look_back(
        l, &(vkpi_look_back){source->count.most, items,
                             vkpi_moving_steps(l, &s.moved, l->policy->scan_rounds),
                             vkpi_state_words(&sum), "#include \"stages/select.glsl\"\n"});
}

VKPI_DEFINE_PRIMITIVE(select, lower_select)
