#include "compile/routines.h"

#include "base/types.h"
#include "glsl/prelude.h"
#include "glsl/template.h"

#include <stdio.h>

static const char *file_for(const vkpi_profile *profile, const vkpi_operation *operation,
                            bool is_exact, bool divides_in_software) {
    bool may_flush = !vkpi_keeps_subnormals(profile, operation->operand);
    switch (operation->opcode) {
    case SPV_EXT_INST:
        return *operation->import ? "double_math" : "power";
    case SPV_CONVERT_F_TO_U:
    case SPV_CONVERT_F_TO_S:
        return "saturation";
    case SPV_CONVERT_U_TO_F:
        return vkpi_has_quirk(profile, VKPI_ROUNDS_UNSIGNED_TWICE) &&
                       operation->operand == VKP_U32 && operation->result == VKP_F32
                   ? "unsigned_to_float"
                   : NULL;
    case SPV_F_CONVERT:
        if (operation->result < operation->operand)
            return "narrowing";
        return may_flush ? "widening" : NULL;
    case SPV_F_ADD:
    case SPV_F_SUB:
    case SPV_F_MUL:
        return is_exact && may_flush && operation->operand != VKP_F16 ? "exact" : NULL;
    case SPV_U_DIV:
    case SPV_S_DIV:
    case SPV_U_MOD:
        return divides_in_software ? "division" : NULL;
    case SPV_S_MOD:
        return "division";
    case SPV_BIT_COUNT:
        return vkpi_has_quirk(profile, VKPI_MISCOUNTS_BITS) ||
                       vkpi_scalar_size(operation->operand) != 4
                   ? "bit_count"
                   : NULL;
    default:
        return NULL;
    }
}

vkpi_routine vkpi_choose_routine(const vkpi_profile *profile, const vkpi_operation *operation,
                                 bool is_exact) {
    bool in_software = vkpi_has_quirk(profile, VKPI_CONFUSES_DIVISIONS) &&
                       vkpi_scalar_size(operation->operand) == 8;
    const char *file = file_for(profile, operation, is_exact, in_software);
    if (!file)
        return (vkpi_routine){.file = NULL};
    vkpi_routine routine = {.file = file,
                            .opcode = operation->opcode,
                            .operand = operation->operand,
                            .result = operation->result,
                            .operand_count = operation->operand_count,
                            .in_software = in_software};
    if (*operation->import) {
        (void)snprintf(routine.name, sizeof routine.name, "%s_f64", operation->import);
        (void)snprintf(routine.function, sizeof routine.function, "%s",
                       operation->import + strlen("vkp_"));
    } else {
        (void)snprintf(routine.name, sizeof routine.name, "vkp_%s_%u_%s_%s", file,
                       operation->opcode, vkp_type_name(operation->operand),
                       vkp_type_name(operation->result));
    }
    return routine;
}

vkpi_routine vkpi_never_routine(void) {
    return (vkpi_routine){
        .name = "vkp_never", .file = "never", .operand = VKP_U32, .operand_count = 1};
}

vkp_result vkpi_append_routine(vkpi_text *out, const vkpi_profile *profile,
                               const vkpi_routine *routine) {
    vkpi_inputs inputs = {.host = out->host};
    vkpi_set_prelude(
        &inputs, profile,
        &(vkpi_workgroup){.size = profile->policy.workgroup_size, .collective_words = 1});
    vkpi_set_text(&inputs, "name", routine->name);
    vkpi_set_text(&inputs, "file", routine->file);
    vkpi_set_text(&inputs, "function", routine->function);
    vkpi_set_type(&inputs, "operand", routine->operand);
    vkpi_set_type(&inputs, "real", vkpi_type_promoted(routine->operand));
    vkpi_set_type(&inputs, "result", routine->result);
    vkpi_set_number(&inputs, "operands", routine->operand_count);
    vkpi_set_number(&inputs, "in_software", routine->in_software);
    vkpi_set_number(&inputs, "is_remainder",
                    routine->opcode == SPV_U_MOD || routine->opcode == SPV_S_MOD);
    vkpi_set_number(&inputs, "is_product", routine->opcode == SPV_F_MUL);
    vkpi_set_number(&inputs, "is_difference", routine->opcode == SPV_F_SUB);
    vkp_result result =
        vkpi_expand_template(out, "routines/routine.glsl", &inputs, VKPI_NAMED_OVERLOADS);
    vkpi_free(inputs.host, inputs.items);
    return result;
}
