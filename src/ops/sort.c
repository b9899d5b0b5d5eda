#include "base/views.h"
#include "graph/fused_input.h"
#include "ops/primitives.h"
#include "ops/sort_passes.h"

#include <inttypes.h>

static vkp_result choose_key_type(vkpi_draft *draft, const vkp_sort_desc *desc,
                                  const vkpi_port *keys, const vkpi_port *output, vkp_type *key) {
    *key = desc->fusion.map ? output->type : keys->type;
    VKPI_REQUIRE(*key != 0 || desc->key_type != 0, VKP_ERROR_TYPE,
                 "a map needs output or key_type to give the type to sort by");
    VKPI_REQUIRE(*key == 0 || desc->key_type == 0 || *key == desc->key_type, VKP_ERROR_TYPE,
                 "key_type is %s, but the keys are %s", vkp_type_name(desc->key_type),
                 vkp_type_name(*key));
    *key = *key != 0 ? *key : desc->key_type;
    draft->code.form.mapped = *key;
    VKPI_TRY(vkpi_require_type(draft, *key, "key_type", VKPI_SCALAR));
    return vkpi_is_given(output) ? vkpi_require_same_type(output->type, "output", *key, "keys")
                                 : VKP_OK;
}

static vkp_result bind_keys(vkpi_draft *draft, const vkp_sort_desc *desc) {
    const vkpi_port *keys;
    const vkpi_port *output;
    vkpi_sort_order order = {.first_bit = desc->first_bit, .descending = desc->descending};
    VKPI_TRY(vkpi_bind_fused_input(
        draft,
        &(vkpi_fused_input){.input = &desc->keys,
                            .label = "keys",
                            .flags = (desc->fusion.map ? 0 : VKPI_SCALAR) | VKPI_IN_PLACE,
                            .fusion = &desc->fusion,
                            .count = &desc->count,
                            .length_of = &desc->output},
        &keys));
    VKPI_REQUIRE(draft->length <= VKP_MAX_SORT_COUNT, VKP_ERROR_LIMIT,
                 "%" PRIu64 " keys pass the limit of 2^31", draft->length);
    VKPI_TRY(vkpi_bind(draft, VKPI_OUTPUT, &desc->output, "output",
                       VKPI_WRITES | VKPI_OPTIONAL | VKPI_SCALAR | VKPI_IN_PLACE, draft->length,
                       &output));
    VKPI_TRY(choose_key_type(draft, desc, keys, output, &order.key));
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

VKPI_DEFINE_PRIMITIVE(sort, describe, vkpi_lower_sort)
