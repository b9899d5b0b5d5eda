/* map. The library's map computes in its inputs' types and converts whatever comes out. The command
 * treats --map as reduce does instead: it widens the inputs first, and refuses to drop a fraction.
 */
#include "base/failure.h"
#include "commands/conversions.h"
#include "commands/operands.h"

#include <vkprim/map.h>

static bool choose_type(const struct request *request, const vkp_fusion *fusion, vkp_type element,
                        vkp_type *type) {
    *type = request->accumulator ? request->accumulator : element;
    if (request->accumulator || !fusion->map)
        return true;
    struct needs needs = {0};
    needs_add_array(&needs, element);
    for (size_t i = 0; i < VKP_MAX_OPERANDS && fusion->operands[i].name; i++)
        needs_add_array(&needs, fusion->operands[i].view.type);
    for (size_t i = 0; i < VKP_MAX_FUSED_VALUES && fusion->values[i].name; i++) {
        needs.fractions |= vkp_type_is_float(fusion->values[i].value.type);
        needs.more_than_f32 |= fusion->values[i].value.type == VKP_F64;
    }
    return needs_choose(&needs, type) ||
           FAIL_USAGE("no integer type holds both u64 and signed elements; --acc sets the type");
}

static bool widen(struct plan *plan, const vkp_map_desc *map, vkp_view *view) {
    vkp_type wide = computed_type(map->output.type);
    return !widens_to(view->type, wide) || convert(plan, view, map->count, wide, map->name);
}

static bool widen_inputs(struct plan *plan, vkp_map_desc *map) {
    for (size_t i = 0; i < VKP_MAX_OPERANDS && map->fusion.operands[i].name; i++) {
        vkp_view *operand = &map->fusion.operands[i].view;
        if (vkp_type_is_float(operand->type) == vkp_type_is_float(map->output.type) &&
            !widen(plan, map, operand))
            return false;
    }
    return widen(plan, map, &map->input);
}

bool plan_map(struct plan *plan, const struct request *request) {
    vkp_map_desc desc = {.name = member_name(request)};
    struct array *input = NULL;
    struct array *result = NULL;
    struct layout layout;
    vkp_type type = 0;
    if (!read_input(plan, request, &input) || !read_fusion(plan, request, input, &desc.fusion) ||
        !choose_type(request, &desc.fusion, input->layout.type, &type) ||
        !layout_make(type, input->layout.rank, input->layout.shape, &layout))
        return false;
    /* Now that the result's type is known, fractions can be made as precise as it is. */
    if (type == VKP_F64 &&
        !read_values(plan, request, true, desc.fusion.values, VKP_MAX_FUSED_VALUES))
        return false;
    layout.boolean = input->layout.boolean && !GIVEN(request, MAP) && !GIVEN(request, ACC);
    if (!create_result(plan, request, &layout, &result))
        return false;
    result->row_count = input->row_count;
    desc.input = array_view(input);
    desc.count = array_count_view(input);
    desc.output = array_view(result);
    if (desc.fusion.map && (!widen_inputs(plan, &desc) ||
                            !check_fractions(plan, &desc.fusion, desc.input.type, type, desc.name)))
        return false;
    return succeeded(vkp_merger_add_map(plan->merger, &desc)) && send_result(plan, request, result);
}
