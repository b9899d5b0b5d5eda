#include "base/views.h"
#include "graph/keys.h"
#include "graph/segments.h"
#include "ops/primitives.h"
#include "ops/sort_passes.h"
#include "ops/sort_segments.h"

static vkp_result bind_keys(vkpi_draft *draft, const vkp_sort_desc *desc) {
    const vkpi_port *output;
    vkpi_sort_order order = {.first_bit = desc->first_bit, .descending = desc->descending};
    VKPI_TRY(vkpi_bind_keys(draft,
                            (vkpi_fused_input){.input = &desc->keys,
                                               .flags = VKPI_IN_PLACE,
                                               .fusion = &desc->fusion,
                                               .count = &desc->count,
                                               .length_of = &desc->output},
                            &desc->output, desc->key_type, &order.key));
    VKPI_TRY(vkpi_require_32_bit_count(draft->length, "keys"));
    VKPI_TRY(vkpi_bind_segments(draft, &desc->segments, VKPI_LOCATES_SEGMENTS));
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_IN_PLACE, draft->length,
                       &output));

    uint32_t bits = 8 * vkp_type_size(order.key);
    VKPI_REQUIRE(desc->first_bit < bits && desc->bit_count <= bits - desc->first_bit,
                 VKP_ERROR_ARGUMENT, "the bit range of %u from bit %u is outside keys of %u bits",
                 desc->bit_count, desc->first_bit, bits);
    order.end_bit = desc->bit_count != 0 ? desc->first_bit + desc->bit_count : bits;
    VKPI_KEEP_SETTINGS(draft, order);
    return VKP_OK;
}

/* Positions are bound as the output of values that have no input. */
static vkp_result bind_values(vkpi_draft *draft, const vkp_sort_desc *desc) {
    const vkpi_port *values = &vkpi_no_port;
    const vkpi_port *output;
    if (vkpi_view_is_given(&desc->values) || vkpi_view_is_given(&desc->output_values)) {
        VKPI_REQUIRE(!vkpi_view_is_given(&desc->positions), VKP_ERROR_ARGUMENT,
                     "give values or positions, not both");
        VKPI_TRY(vkpi_bind(draft, VKPI_PAYLOAD, &desc->values, "values",
                           VKPI_RECORDS | VKPI_EXACT | VKPI_IN_SECOND_PLACE, draft->length,
                           &values));
        VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT_PAYLOAD, &desc->output_values, "output_values",
                           VKPI_WRITES | VKPI_RECORDS | VKPI_IN_SECOND_PLACE, draft->length,
                           &output));
        VKPI_TRY(vkpi_require_same_type(output->type, "output_values", values->type, "values"));
    } else {
        VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT_PAYLOAD, &desc->positions, "positions",
                           VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_WIDE, draft->length,
                           &output));
    }
    if (vkpi_is_given(output))
        return vkpi_require_copyable(draft, vkpi_sort_units(draft->profile, values, output));
    VKPI_REQUIRE(vkpi_view_is_given(&desc->output), VKP_ERROR_VIEW,
                 "output is a null view, and there are neither values nor positions");
    return VKP_OK;
}

static vkp_result describe(vkpi_draft *draft, const vkp_sort_desc *desc) {
    VKPI_TRY(bind_keys(draft, desc));
    return bind_values(draft, desc);
}

static vkp_result lower(vkpi_lowering *l, const vkpi_node *node) {
    vkpi_segmentation segments;
    vkpi_sort sort = {
        .values = vkpi_port_of(node, VKPI_PAYLOAD),
        .output = {*vkpi_port_of(node, VKPI_OUTPUT), *vkpi_port_of(node, VKPI_OUTPUT_PAYLOAD)}};
    VKPI_READ_SETTINGS(node, sort.order);
    VKPI_TRY(vkpi_lower_segmented_source(l, &segments, &sort.source));
    if (!sort.source.segments)
        return vkpi_lower_sort(l, &sort);
    vkpi_port mapped;
    VKPI_TRY(vkpi_lower_plain_keys(l, &sort.source, sort.order.key, &mapped));
    return vkpi_lower_segmented_sort(l, &sort);
}

VKPI_DEFINE_PRIMITIVE(sort, describe, lower)
