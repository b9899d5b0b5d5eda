#include "base/views.h"
#include "merge/entry.h"
#include "ops/mapping.h"
#include "ops/reduction.h"

#include <vkprim/bit_count.h>

/* What is counted, in the terms of a map and of a fetched batch. */
typedef struct counted {
    const char *map;
    const char *word;
} counted;

static vkp_result bind_second(vkpi_lowering *l, const vkp_bit_count_desc *desc, vkpi_source *source,
                              counted *what) {
    bool has_xor = vkpi_view_is_given(&desc->xor_with);
    bool has_and = vkpi_view_is_given(&desc->and_with);
    VKPI_REQUIRE(!has_xor || !has_and, VKP_ERROR_ARGUMENT, "give xor_with or and_with, not both");
    *what = (counted){"k_count_bits(k_user_x)", "k_input_words[pack][w]"};
    if (!has_xor && !has_and)
        return VKP_OK;
    *what = has_xor ? (counted){"k_count_bits(k_user_x ^ k_user_y)",
                                "(k_input_words[pack][w] ^ k_operand0_words[pack][w])"}
                    : (counted){"k_count_bits(k_user_x & k_user_y)",
                                "(k_input_words[pack][w] & k_operand0_words[pack][w])"};
    const char *role = has_xor ? "xor_with" : "and_with";
    uint32_t flags = VKPI_EXACT | VKPI_IN_PLACE;
    source->operand_names[source->operand_count++] = "y";
    VKPI_TRY(vkpi_bind(l, has_xor ? &desc->xor_with : &desc->and_with, role, flags,
                       source->count.most, &source->operands[0]));
    return vkpi_require_same_type(&source->operands[0], role, source->input.type, "input");
}

static void begin_counting(vkpi_lowering *l, vkp_type input, vkp_type result) {
    vkpi_begin_stage(l, l->policy->workgroup_size);
    VKPI_LINE(
        l, "#define K_COUNTED $t0\n#define K_COUNTED_COMPONENTS $u1\n#define K_COUNTED_WORDS $u2\n",
        NULL, input, vkp_type_components(input), vkpi_type_words(vkp_type_scalar(input)));
    VKPI_LINE(l,
              "#define K_COUNTS $t0\n#define K_COUNTS_COMPONENTS $u1\n#include "
              "\"parts/count_bits.glsl\"\n",
              NULL, vkpi_type_like(result, VKP_U32), vkp_type_components(result));
}

static vkp_result lower_each(vkpi_lowering *l, const vkp_bit_count_desc *desc,
                             const vkpi_source *source, counted what) {
    vkpi_span output;
    VKPI_REQUIRE(desc->segments.width == 0 && !vkpi_view_is_given(&desc->segments.offsets),
                 VKP_ERROR_ARGUMENT, "segments need total, not output");
    VKPI_TRY(vkpi_bind(l, &desc->output, "output", VKPI_WRITES | VKPI_INTEGER | VKPI_IN_PLACE,
                       source->count.most, &output));
    VKPI_REQUIRE(vkp_type_components(output.type) == vkp_type_components(source->input.type),
                 VKP_ERROR_TYPE, "output is %s, but needs the components of %s",
                 vkp_type_name(output.type), vkp_type_name(source->input.type));
    begin_counting(l, source->input.type, output.type);
    return vkpi_end_mapping(l, source, &output, what.map);
}

static vkp_result lower_total(vkpi_lowering *l, const vkp_bit_count_desc *desc,
                              const vkpi_source *source, counted what) {
    vkpi_operator op;
    vkpi_reduction reduction = {.source = source, .op = &op};
    VKPI_TRY(vkpi_bind_segments(l, &desc->segments, source->count.most, &reduction.segments));
    VKPI_TRY(vkpi_bind(l, &desc->total, "total", VKPI_WRITES | VKPI_INTEGER,
                       reduction.segments.count, &reduction.output));
    vkp_type total = reduction.output.type;
    bool is_scalar = vkp_type_components(total) == 1;
    VKPI_REQUIRE(
        vkpi_scalar_size(total) == 8 &&
            (is_scalar || vkp_type_components(total) == vkp_type_components(source->input.type)),
        VKP_ERROR_TYPE,
        "total is %s, but must be a 64-bit integer, or one for each of the input's components",
        vkp_type_name(total));
    VKPI_TRY(vkpi_choose_operator(l, VKP_OP_SUM, NULL, NULL, total, &op));
    begin_counting(l, source->input.type, total);
    vkpi_emit_reduction_source(l, &reduction, what.map);
    if (is_scalar)
        VKPI_LINE(l,
                  "#define K_PACK_WORDS $u0\n#define K_COUNTED_WORD(pack, w) $n\n"
                  "#include \"parts/count_fetched_bits.glsl\"\n",
                  what.word,
                  vkpi_choose_batch(l, source, 0).pack * vkp_type_size(source->input.type) / 4);
    return vkpi_end_reduction(l, &reduction);
}

static vkp_result lower_bit_count(vkpi_lowering *l, const vkp_bit_count_desc *desc) {
    vkpi_source source;
    counted what;
    bool each = vkpi_view_is_given(&desc->output);
    VKPI_REQUIRE(each != vkpi_view_is_given(&desc->total), VKP_ERROR_ARGUMENT,
                 "give exactly one of output and total");
    VKPI_TRY(vkpi_bind_source(l,
                              &(vkpi_source_desc){.input = &desc->input,
                                                  .role = "input",
                                                  .flags = VKPI_INTEGER | VKPI_IN_PLACE,
                                                  .count = &desc->count},
                              &source));
    VKPI_TRY(bind_second(l, desc, &source, &what));
    return each ? lower_each(l, desc, &source, what) : lower_total(l, desc, &source, what);
}

VKPI_DEFINE_PRIMITIVE(bit_count, lower_bit_count)
