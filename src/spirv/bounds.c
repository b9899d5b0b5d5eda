#include "spirv/bounds.h"

#include "base/types.h"
#include "spirv/link.h"

typedef struct checker {
    vkpi_module *module;
    vkpi_words *out;
    vkp_type index_type;
    uint32_t check;
} checker;

static uint32_t convert(checker *c, vkpi_opcode opcode, vkp_type type, uint32_t value) {
    uint32_t type_id = vkpi_type_id(c->module, type);
    uint32_t result = vkpi_new_id(c->module, type_id);
    VKPI_EMIT(c->module, c->out, opcode, type_id, result, value);
    return result;
}

static uint32_t checked(checker *c, uint32_t index, uint32_t length) {
    vkp_type type = vkpi_type_of_value(c->module, index);
    if (vkpi_scalar_size(type) != vkpi_scalar_size(c->index_type))
        index = convert(c, vkp_type_is_signed(type) ? SPV_S_CONVERT : SPV_U_CONVERT, c->index_type,
                        index);
    else if (type != c->index_type)
        index = convert(c, SPV_BITCAST, c->index_type, index);
    uint32_t word = vkpi_type_id(c->module, VKP_U32);
    uint32_t result = vkpi_new_id(c->module, word);
    VKPI_EMIT(c->module, c->out, SPV_FUNCTION_CALL, word, result, c->check, index,
              vkpi_constant_id(c->module, word, length));
    return result;
}

/* Checks an index into a value of that type, and returns the type of the part that it picks. */
static uint32_t check_step(checker *c, uint32_t type, uint32_t *index) {
    const uint32_t *composite = vkpi_definition(c->module, type);
    const uint32_t *constant = vkpi_definition(c->module, *index);
    if (vkpi_opcode_of(composite) == SPV_TYPE_STRUCT)
        return composite[2 + constant[3]];
    uint32_t part = composite[2];
    uint32_t length = vkpi_opcode_of(composite) == SPV_TYPE_ARRAY
                          ? vkpi_definition(c->module, composite[3])[3]
                          : composite[3];
    if (vkpi_opcode_of(constant) != SPV_CONSTANT)
        *index = checked(c, *index, length);
    return part;
}

static void check_instruction(checker *c, uint32_t *at) {
    uint32_t last = vkpi_words_of(at) - 1;
    if (vkpi_opcode_of(at) == SPV_ACCESS_CHAIN) {
        uint32_t type = vkpi_definition(c->module, vkpi_id_info(c->module, at[3])->type)[3];
        for (uint32_t word = 4; word <= last; word++)
            type = check_step(c, type, &at[word]);
    } else if (vkpi_opcode_of(at) == SPV_VECTOR_EXTRACT_DYNAMIC ||
               vkpi_opcode_of(at) == SPV_VECTOR_INSERT_DYNAMIC) {
        check_step(c, vkpi_id_info(c->module, at[3])->type, &at[last]);
    }
}

void vkpi_check_indices(vkpi_module *module, vkp_type index_type, const char *prefix) {
    vkpi_words functions = vkpi_take_functions(module);
    checker c = {module, &module->sections[VKPI_FUNCTIONS], index_type,
                 vkpi_find_function(module, "vkp_checked_index")};
    bool is_users = false;
    for (size_t offset = 0; offset < functions.count;) {
        uint32_t *at = &functions.items[offset];
        if (vkpi_opcode_of(at) == SPV_FUNCTION) {
            vkpi_string name = vkpi_string_of(vkpi_name_of(module, at[2]));
            is_users =
                !vkpi_string_starts_with(name, "vkp_") || vkpi_string_starts_with(name, prefix);
        }
        if (is_users)
            check_instruction(&c, at);
        vkpi_emit_copy(module, c.out, at);
        offset += vkpi_words_of(at);
    }
    vkpi_free(module->host, functions.items);
}
