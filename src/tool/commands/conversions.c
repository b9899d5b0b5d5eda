#include "commands/conversions.h"

#include "base/failure.h"

#include <vkprim/map.h>

bool widens_to(vkp_type type, vkp_type wide) {
    if (vkp_type_size(type) >= vkp_type_size(wide))
        return false;
    return vkp_type_is_float(wide) ||
           (vkp_type_is_integer(type) &&
            (wide == VKP_I64 || (wide == VKP_U64 && !vkp_type_is_signed(type))));
}

void needs_add_array(struct needs *needs, vkp_type type) {
    needs->fractions |= vkp_type_is_float(type);
    needs->more_than_f32 |= type != VKP_F32 && !widens_to(type, VKP_F32);
    needs->sign |= vkp_type_is_signed(type);
    needs->u64 |= type == VKP_U64;
}

bool needs_choose(const struct needs *needs, vkp_type *type) {
    if (needs->fractions)
        *type = needs->more_than_f32 ? VKP_F64 : VKP_F32;
    else
        *type = needs->u64 ? VKP_U64 : VKP_I64;
    return *type != VKP_U64 || !needs->sign;
}

bool convert(struct plan *plan, vkp_view *view, vkp_view count, vkp_type type, const char *name) {
    vkp_map_desc conversion = {.input = *view, .count = count, .name = name};
    if (view->type == type)
        return true;
    if (!succeeded(vkp_merger_temporary(plan->merger, type, view->count, view)))
        return false;
    conversion.output = *view;
    return succeeded(vkp_merger_add_map(plan->merger, &conversion));
}

/* Only the compiler knows whether a map of integers has a fraction. It says so for a reduction, so
 * an empty one with the same map is compiled too. */
bool check_fractions(struct plan *plan, const vkp_fusion *fusion, vkp_type input, vkp_type output,
                     const char *name) {
    if (!vkp_type_is_integer(input))
        return true;
    vkp_reduce_desc check = {.fusion = *fusion, .name = name};
    vkp_merger *checks = NULL;
    if (!plan_checks(plan, &checks) ||
        !succeeded(vkp_merger_temporary(checks, input, 0, &check.input)) ||
        !succeeded(vkp_merger_temporary(checks, output, 1, &check.output)))
        return false;
    for (size_t i = 0; i < VKP_MAX_OPERANDS && check.fusion.operands[i].name; i++) {
        vkp_view *operand = &check.fusion.operands[i].view;
        if (!succeeded(vkp_merger_temporary(checks, operand->type, 0, operand)))
            return false;
    }
    return succeeded(vkp_merger_add_reduce(checks, &check));
}
