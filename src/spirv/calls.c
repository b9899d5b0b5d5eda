#include "spirv/calls.h"

#include "spirv/link.h"

enum {
    MAX_OPERANDS = 2,
    MAX_COMPONENTS = 4
};

typedef struct rewriter {
    vkpi_module *module;
    vkpi_words out;
    vkpi_routine_finder *find;
    void *user;
    uint32_t function;
} rewriter;

static void call_import(rewriter *r, const uint32_t *at, uint32_t function) {
    /* A call has the words of an extended instruction, less the instruction's number. */
    size_t call = r->out.count;
    vkpi_emit_words(r->module, &r->out, SPV_FUNCTION_CALL, at + 2, vkpi_words_of(at) - 2);
    if (r->out.count > call)
        memcpy(r->out.items + call + 1, (const uint32_t[]){at[1], at[2], function}, 3 * sizeof *at);
}

/* SPIR-V lets an integer operand have the other signedness, but a function's parameter does not. */
static uint32_t scalar_operand(rewriter *r, uint32_t value, uint32_t component, vkp_type wanted) {
    vkp_type type = vkpi_type_of_value(r->module, value);
    if (vkp_type_components(type) > 1) {
        uint32_t scalar_type = vkpi_type_id(r->module, vkp_type_scalar(type));
        uint32_t scalar = vkpi_new_id(r->module, scalar_type);
        VKPI_EMIT(r->module, &r->out, SPV_COMPOSITE_EXTRACT, scalar_type, scalar, value, component);
        value = scalar;
    }
    if (vkp_type_scalar(type) == wanted)
        return value;
    uint32_t wanted_type = vkpi_type_id(r->module, wanted);
    uint32_t cast = vkpi_new_id(r->module, wanted_type);
    VKPI_EMIT(r->module, &r->out, SPV_BITCAST, wanted_type, cast, value);
    return cast;
}

static void call_for_each_component(rewriter *r, const uint32_t *at, const uint32_t *operands,
                                    const vkpi_operation *operation, uint32_t routine) {
    uint32_t operand_count = operation->operand_count;
    uint32_t components = vkp_type_components(vkpi_type_from_id(r->module, at[1]));
    uint32_t type = vkpi_type_id(r->module, operation->result);
    uint32_t vector[2 + MAX_COMPONENTS] = {at[1], at[2]};
    for (uint32_t c = 0; c < components; c++) {
        vector[2 + c] = components == 1 ? at[2] : vkpi_new_id(r->module, type);
        uint32_t call[3 + MAX_OPERANDS] = {type, vector[2 + c], routine};
        for (uint32_t i = 0; i < operand_count; i++)
            call[3 + i] = scalar_operand(r, operands[i], c, operation->operand);
        vkpi_emit_words(r->module, &r->out, SPV_FUNCTION_CALL, call, 3 + operand_count);
    }
    if (components > 1)
        vkpi_emit_words(r->module, &r->out, SPV_COMPOSITE_CONSTRUCT, vector, 2 + components);
}

/* Null unless a routine could stand in for the instruction. */
static const uint32_t *operands_of(const vkpi_module *module, const uint32_t *at) {
    vkpi_opcode opcode = vkpi_opcode_of(at);
    if (opcode == SPV_EXT_INST)
        return at[3] != module->glsl_import || at[4] == SPV_GLSL_POW ? at + 5 : NULL;
    bool computes = (opcode >= SPV_CONVERT_F_TO_U && opcode <= SPV_F_CONVERT) ||
                    (opcode >= SPV_I_ADD && opcode <= SPV_S_MOD) || opcode == SPV_BIT_COUNT;
    return computes ? at + 3 : NULL;
}

static vkp_result rewrite(rewriter *r, const uint32_t *at) {
    if (vkpi_opcode_of(at) == SPV_FUNCTION)
        r->function = at[2];
    vkpi_operation operation = {.opcode = vkpi_opcode_of(at), .within = r->function};
    operation.import = operation.opcode == SPV_EXT_INST ? vkpi_name_of(r->module, at[3]) : "";
    uint32_t imported = *operation.import ? vkpi_find_function(r->module, operation.import) : 0;
    if (imported != 0) {
        call_import(r, at, imported);
        return VKP_OK;
    }
    const uint32_t *operands = operands_of(r->module, at);
    uint32_t routine = 0;
    if (operands && !r->module->failed) {
        operation.result = vkp_type_scalar(vkpi_type_from_id(r->module, at[1]));
        operation.operand = vkp_type_scalar(vkpi_type_of_value(r->module, operands[0]));
        operation.operand_count = (uint32_t)(vkpi_next_instruction(at) - operands);
        VKPI_TRY(r->find(r->user, &operation, &routine));
    }
    if (routine != 0)
        call_for_each_component(r, at, operands, &operation, routine);
    else
        vkpi_emit_copy(r->module, &r->out, at);
    return VKP_OK;
}

vkp_result vkpi_insert_calls(vkpi_module *module, vkpi_routine_finder *find, void *user) {
    rewriter r = {.module = module, .find = find, .user = user};
    vkpi_words functions = vkpi_take_functions(module);
    vkp_result result = VKP_OK;
    VKPI_FOR_WORDS(at, functions) {
        if (result == VKP_OK)
            result = rewrite(&r, at);
    }
    vkpi_free(module->host, functions.items);
    vkpi_words routines = vkpi_take_functions(module);
    VKPI_FOR_WORDS(at, routines) {
        vkpi_emit_copy(module, &r.out, at);
    }
    vkpi_free(module->host, routines.items);
    module->sections[VKPI_FUNCTIONS] = r.out;
    module->sections[VKPI_IMPORTS].count = 0;
    return result;
}
