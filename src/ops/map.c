#include "merge/entry.h"
#include "ops/mapping.h"

#include <vkprim/map.h>

static vkp_result lower_map(vkpi_lowering *l, const vkp_map_desc *desc) {
    vkpi_source source;
    vkpi_span output;
    VKPI_TRY(vkpi_bind_source(l,
                              &(vkpi_source_desc){.input = &desc->input,
                                                  .role = "input",
                                                  .flags = VKPI_IN_PLACE,
                                                  .fusion = &desc->fusion,
                                                  .count = &desc->count,
                                                  .length_of = &desc->output},
                              &source));
    VKPI_TRY(vkpi_bind(l, &desc->output, "output", VKPI_WRITES | VKPI_IN_PLACE, source.count.most,
                       &output));
    VKPI_REQUIRE(desc->fusion.map ||
                     vkp_type_components(source.input.type) == vkp_type_components(output.type),
                 VKP_ERROR_TYPE, "input is %s and output is %s: their components differ",
                 vkp_type_name(source.input.type), vkp_type_name(output.type));
    return vkpi_lower_mapping(l, &source, &output);
}

VKPI_DEFINE_PRIMITIVE(map, lower_map)
