#include "ops/source.h"

#include "base/views.h"

enum {
    MAX_BATCH = 4,
    MAX_BATCH_ELEMENTS = 64
};

static const vkp_fusion NO_FUSION;
static const char *const OPERAND_STREAMS[] = {"k_operand0", "k_operand1", "k_operand2",
                                              "k_operand3", "k_operand4"};

vkpi_source vkpi_source_of(const vkpi_span *input, const vkpi_count *count) {
    return (vkpi_source){.fusion = &NO_FUSION, .count = *count, .input = *input};
}

static vkp_result bind_names(vkpi_lowering *l, uint32_t flags, uint64_t *length,
                             vkpi_source *source) {
    const vkp_fusion *fusion = source->fusion;
    vkpi_names names;
    names.reserved = "x i ";
    names.count = 0;
    for (uint32_t i = 0; i < VKP_MAX_OPERANDS && fusion->operands[i].name; i++) {
        source->operand_names[i] = fusion->operands[i].name;
        VKPI_TRY(vkpi_add_name(&names, fusion->operands[i].name));
        VKPI_TRY(vkpi_bind(l, &fusion->operands[i].view, fusion->operands[i].name,
                           (flags & VKPI_IN_PLACE) | VKPI_EXACT, *length, &source->operands[i]));
        *length = source->operands[source->operand_count++].count;
    }
    names.reserved = "x i a b Acc ";
    return vkpi_bind_user_values(l, fusion->values, VKP_MAX_FUSED_VALUES, &names, source->values,
                                 &source->value_count);
}

vkp_result vkpi_bind_source(vkpi_lowering *l, const vkpi_source_desc *desc, vkpi_source *source) {
    const vkp_fusion *fusion = source->fusion = desc->fusion ? desc->fusion : &NO_FUSION;
    source->operand_count = 0;
    VKPI_REQUIRE(!fusion->operands[0].name || fusion->map || desc->has_condition,
                 VKP_ERROR_ARGUMENT, "operands need a map");
    bool indexed = vkpi_view_is_given(&fusion->indices);
    uint32_t flags = desc->flags | (fusion->map ? VKPI_OPTIONAL : 0);
    if (indexed)
        flags &= ~(uint32_t)(VKPI_IN_PLACE | VKPI_OPTIONAL);
    if (indexed || fusion->map)
        flags &= ~(uint32_t)VKPI_RECORDS;
    VKPI_TRY(vkpi_bind(l, desc->input, desc->role, flags, VKPI_WHOLE, &source->input));
    VKPI_TRY(vkpi_bind(l, &fusion->indices, "fusion.indices", VKPI_OPTIONAL | VKPI_INDICES,
                       VKPI_WHOLE, &source->indices));

    uint64_t length = VKPI_WHOLE;
    if (source->input.type != 0)
        length = indexed ? source->indices.count : source->input.count;
    VKPI_TRY(bind_names(l, desc->flags, &length, source));
    if (length == VKPI_WHOLE) {
        VKPI_REQUIRE(desc->length_of && vkpi_view_is_given(desc->length_of), VKP_ERROR_VIEW,
                     "%s is a null view, and no operand gives the length", desc->role);
        length = desc->length_of->count;
    }
    if (indexed)
        vkpi_may_fault_below(l, length);
    return vkpi_bind_count(l, desc->count, length, &source->count);
}

/* The view that is read in step with the operands. */
static const vkpi_span *first_stream(const vkpi_source *source) {
    return source->indices.type != 0 ? &source->indices : &source->input;
}

vkpi_batch vkpi_choose_batch(const vkpi_lowering *l, const vkpi_source *source,
                             vkp_type also_packed) {
    uint32_t sizes[VKP_MAX_OPERANDS + 3] = {vkp_type_size(also_packed),
                                            vkp_type_size(first_stream(source)->type)};
    for (uint32_t i = 0; i < source->operand_count; i++)
        sizes[2 + i] = vkp_type_size(source->operands[i].type);
    uint32_t widest = 0;
    uint32_t loaded = 0;
    uint32_t least_pack = 1; /* that is whole words of each view */
    for (uint32_t i = 0; i < 2 + source->operand_count; i++) {
        widest = vkpi_max32(widest, sizes[i]);
        loaded += i > 0 ? sizes[i] : 0;
        least_pack = vkpi_max32(least_pack, 4 / vkpi_alignment_of(sizes[i], 4));
    }
    widest = widest != 0 ? widest : 4;
    uint32_t pack = vkpi_max32(least_pack, l->policy->pack_bytes /
                                               vkpi_alignment_of(widest, l->policy->pack_bytes));
    uint32_t batch = vkpi_min32(l->policy->batch_bytes / (pack * vkpi_max32(loaded, widest)),
                                vkpi_min32(MAX_BATCH, MAX_BATCH_ELEMENTS / pack));
    return (vkpi_batch){pack, (uint32_t)vkpi_floor_power(batch)};
}

uint32_t vkpi_affordable_steps(const vkpi_lowering *l, const vkpi_source *source, uint32_t wanted) {
    return vkpi_spends_loop_budget(l, source->fusion->helpers) ? 1 : wanted;
}

static vkp_type widened(vkp_type type, vkp_type widen_to, bool across_classes) {
    bool widens = widen_to != 0 && vkpi_type_fits(type, widen_to) &&
                  (across_classes || vkp_type_is_float(type) == vkp_type_is_float(widen_to));
    return widens ? vkpi_type_like(type, widen_to) : type;
}

void vkpi_emit_map_head(vkpi_lowering *l, const vkpi_source *source, vkp_type widen_to,
                        const char *signature) {
    VKPI_LINE(l, "$n(int64_t k_user_i", signature, 0);
    if (source->input.type != 0)
        VKPI_LINE(l, ", $t0 k_user_x", NULL, widened(source->input.type, widen_to, true));
    for (uint32_t i = 0; i < source->operand_count; i++)
        VKPI_LINE(l, ", $t0 $v1", NULL, widened(source->operands[i].type, widen_to, false),
                  vkpi_string(l, source->operand_names[i]));
    vkpi_glsl(l, ")");
}

void vkpi_emit_packing(vkpi_lowering *l, const char *prefix, vkp_type type, uint32_t pack) {
    uint32_t words = pack * vkp_type_size(type) / 4;
    uint32_t chunk = vkpi_alignment_of(words, l->policy->chunk_words);
    VKPI_LINE(l,
              "#define $n_SIZE $u0\n#define $n_UNITS $u1\n#define $n_UNIT ($u0 / $u1)\n"
              "#define $n_CHUNK $u2\n#define $n_CHUNKS $u3\n",
              prefix, vkp_type_size(type), vkpi_type_words(type), chunk, words / chunk);
}

static void emit_view(vkpi_lowering *l, const char *name, const vkpi_span *span, vkp_type type,
                      uint32_t pack) {
    vkpi_pass_span(l, name, span);
    VKPI_LINE(l, "#define $n_type $t0\n", name, type);
    if (pack != 0) {
        vkpi_emit_packing(l, "K_STREAM", type, pack);
        VKPI_LINE(l, "#define K_STREAM $n\n#include \"parts/stream.glsl\"\n", name, 0);
    }
}

static void emit_streams(vkpi_lowering *l, const vkpi_source *source, vkp_type input_type,
                         uint32_t pack) {
    bool indexed = source->indices.type != 0;
    uint32_t narrowest = 16;
    if (source->input.type != 0) {
        emit_view(l, "k_input", &source->input, input_type, indexed ? 0 : pack);
        narrowest = vkp_type_size(first_stream(source)->type);
    }
    if (indexed)
        emit_view(l, "k_indices", &source->indices, source->indices.type, pack);
    for (uint32_t i = 0; i < source->operand_count; i++) {
        emit_view(l, OPERAND_STREAMS[i], &source->operands[i], source->operands[i].type, pack);
        narrowest = vkpi_min32(narrowest, vkp_type_size(source->operands[i].type));
    }
    VKPI_LINE(l,
              "#define K_INDEXED $u0\n#define K_MARGIN $u1\n#define K_HAS_NO_STREAM $u2\n#define "
              "K_EACH_STREAM(F)",
              NULL, indexed, (uint32_t)vkpi_divide_up(16, vkpi_max32(narrowest, 1)),
              source->input.type == 0 && source->operand_count == 0);
    if (source->input.type != 0)
        vkpi_glsl(l, indexed ? " F(k_indices)" : " F(k_input)");
    for (uint32_t i = 0; i < source->operand_count; i++)
        VKPI_LINE(l, " F($n)", OPERAND_STREAMS[i], 0);
}

/* The function that turns the input, as it is loaded, into its own type. */
static const char *reinterpretation(vkp_type type, bool loaded_as_bits) {
    if (!loaded_as_bits || !vkp_type_is_float(type))
        return "";
    if (vkpi_scalar_size(type) == 2)
        return "uint16BitsToFloat16";
    return vkpi_scalar_size(type) == 4 ? "uintBitsToFloat" : "uint64BitsToDouble";
}

void vkpi_emit_source(vkpi_lowering *l, const vkpi_source *source, const vkpi_source_form *form) {
    const vkp_fusion *fusion = source->fusion;
    vkp_type input = source->input.type;
    vkp_type first_operand = source->operand_count > 0 ? source->operands[0].type : 0;
    bool as_bits = form->keeps_bits && !fusion->map && input != 0;
    vkpi_pass_count(l, &source->count);
    if (form->value != 0)
        VKPI_LINE(l, "#define K_VALUE $t0\n#define K_ZERO $t0(0)\n", NULL, form->value);
    vkpi_emit_user_scope(l, fusion->values, source->values, source->value_count, fusion->helpers);
    if (form->batch.pack != 0)
        VKPI_LINE(l, "#define K_PACK $u0\n#define K_BATCH $u1\n", NULL, form->batch.pack,
                  form->batch.batch);
    emit_streams(l, source, as_bits ? vkpi_type_bits(input) : input, form->batch.pack);

    vkpi_glsl(l, "\n#define K_PASS(e)");
    if (input != 0)
        VKPI_LINE(l, " , $t0($n(e.k_input))", reinterpretation(input, as_bits),
                  widened(input, form->widen_to, true));
    for (uint32_t i = 0; i < source->operand_count; i++)
        VKPI_LINE(l, " , $t0(e.$n)", OPERAND_STREAMS[i],
                  widened(source->operands[i].type, form->widen_to, false));
    vkpi_glsl(l, "\n");

    if (fusion->map || form->own_map) {
        vkpi_emit_map_head(l, source, form->widen_to, "K_VALUE k_map");
        if (form->own_map)
            VKPI_LINE(l, " { return K_VALUE($n); }\n", form->own_map, 0);
        else
            vkpi_emit_returning(
                l, &(vkpi_expression){
                       .label = "map",
                       .text = fusion->map,
                       .subject = input != 0 ? widened(input, form->widen_to, true) : form->value,
                       .type = form->value,
                       .is_integer = vkp_type_is_integer(form->widen_to) &&
                                     vkp_type_is_integer(form->value) &&
                                     vkp_type_is_integer(input != 0 ? input : first_operand)});
        vkpi_glsl(l, "#define K_VALUE_OF(e, i) k_map(int64_t(i) K_PASS(e))\n");
    } else {
        vkpi_glsl(l, input != 0 ? "#define K_VALUE_OF(e, i) K_VALUE(e.k_input)\n"
                                : "#define K_VALUE_OF(e, i) K_ZERO\n");
    }
    VKPI_INCLUDE(l, "parts/source.glsl");
}
