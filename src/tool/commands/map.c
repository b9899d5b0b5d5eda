/* map. The library's map computes in its inputs' types and converts whatever comes out. The command
 * treats --map as reduce does instead: it widens the inputs first, and refuses to drop a fraction.
 */
#include "base/failure.h"
#include "commands/operands.h"

#include <vkprim/map.h>

/* Whether wide has every value of type. Only types that GLSL does not reach by itself count as
 * wide: it computes narrow integers as ints anyway. */
static bool widens_to(vkp_type type, vkp_type wide) {
    if (vkp_type_size(type) >= vkp_type_size(wide))
        return false;
    return vkp_type_is_float(wide) ||
           (vkp_type_is_integer(type) &&
            (wide == VKP_I64 || (wide == VKP_U64 && !vkp_type_is_signed(type))));
}

/* What the types of the data ask of the result's. */
struct needs {
    bool fractions, more_than_f32, sign, u64;
};

static void add_array(struct needs *needs, vkp_type type) {
    needs->fractions |= vkp_type_is_float(type);
    needs->more_than_f32 |= type != VKP_F32 && !widens_to(type, VKP_F32);
    needs->sign |= vkp_type_is_signed(type);
    needs->u64 |= type == VKP_U64;
}

static bool choose_type(const struct request *request, const vkp_fusion *fusion, vkp_type element,
                        vkp_type *type) {
    *type = request->accumulator ? request->accumulator : element;
    if (request->accumulator || !fusion->map)
        return true;
    struct needs needs = {0};
    add_array(&needs, element);
    for (size_t i = 0; i < VKP_MAX_OPERANDS && fusion->operands[i].name; i++)
        add_array(&needs, fusion->operands[i].view.type);
    for (size_t i = 0; i < VKP_MAX_FUSED_VALUES && fusion->values[i].name; i++) {
        needs.fractions |= vkp_type_is_float(fusion->values[i].value.type);
        needs.more_than_f32 |= fusion->values[i].value.type == VKP_F64;
    }
    if (needs.fractions)
        *type = needs.more_than_f32 ? VKP_F64 : VKP_F32;
    else
        *type = needs.u64 ? VKP_U64 : VKP_I64;
    return *type != VKP_U64 || !needs.sign ||
           FAIL_USAGE("no integer type holds both u64 and signed elements; --acc sets the type");
}

/* Fusion joins the conversion to the map, so the wide copy is not stored. */
static bool widen(struct plan *plan, const vkp_map_desc *map, vkp_view *view) {
    if (!widens_to(view->type, map->output.type))
        return true;
    vkp_map_desc conversion = {.input = *view, .count = map->count, .name = map->name};
    if (!succeeded(vkp_merger_temporary(plan->merger, map->output.type, view->count, view)))
        return false;
    conversion.output = *view;
    return succeeded(vkp_merger_add_map(plan->merger, &conversion));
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

/* Only the compiler knows whether a map of integers has a fraction. It says so for a reduction, so
 * an empty one with the same map is compiled too. */
static bool check_fractions(struct plan *plan, const vkp_map_desc *map) {
    if (!vkp_type_is_integer(map->input.type))
        return true;
    vkp_reduce_desc check = {.fusion = map->fusion, .name = map->name};
    vkp_merger *checks = NULL;
    if (!plan_checks(plan, &checks) ||
        !succeeded(vkp_merger_temporary(checks, map->input.type, 0, &check.input)) ||
        !succeeded(vkp_merger_temporary(checks, map->output.type, 1, &check.output)))
        return false;
    for (size_t i = 0; i < VKP_MAX_OPERANDS && check.fusion.operands[i].name; i++) {
        vkp_view *operand = &check.fusion.operands[i].view;
        if (!succeeded(vkp_merger_temporary(checks, operand->type, 0, operand)))
            return false;
    }
    return succeeded(vkp_merger_add_reduce(checks, &check));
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
    if (desc.fusion.map && (!widen_inputs(plan, &desc) || !check_fractions(plan, &desc)))
        return false;
    return succeeded(vkp_merger_add_map(plan->merger, &desc)) && send_result(plan, request, result);
}
