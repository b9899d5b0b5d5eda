#include "user/examination.h"

#include "base/types.h"
#include "spirv/link.h"
#include "spirv/loops.h"
#include "user/script.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_INSTRUCTIONS = 1 << 17,
    MAX_ARRAY_BYTES = 1 << 16
};

static const uint32_t *find_body(const vkpi_module *module, uint32_t function) {
    VKPI_FOR_WORDS(at, module->sections[VKPI_FUNCTIONS]) {
        if (vkpi_opcode_of(at) == SPV_FUNCTION && at[2] == function)
            return at;
    }
    static const uint32_t nothing = 1U << 16 | SPV_FUNCTION_END;
    return &nothing;
}

static const uint32_t *find_expression(const vkpi_module *module, const vkpi_code *code,
                                       vkpi_text_role role) {
    char name[sizeof code->prefix + 16];
    (void)snprintf(name, sizeof name, "%s%s", code->prefix, vkpi_text_label(role));
    return find_body(module, vkpi_find_function(module, name));
}

#define FOR_BODY(at, first)                                                                        \
    for (const uint32_t *(at) = (first); vkpi_opcode_of(at) != SPV_FUNCTION_END;                   \
         (at) = vkpi_next_instruction(at))

uint32_t vkpi_count_integer_divisions(const vkpi_module *module, const vkpi_code *code) {
    uint32_t count = 0;
    FOR_BODY(at, find_expression(module, code, VKPI_MAP)) {
        count += vkpi_opcode_of(at) == SPV_S_DIV || vkpi_opcode_of(at) == SPV_U_DIV ? 1 : 0;
    }
    return count;
}

/* Whether the user gave integers and asked for integers, so that a fraction must be a slip. */
static bool wants_integers(const vkpi_code_form *form, vkpi_text_role role) {
    bool has_operand = form->symbol_count > 0 && form->symbols[0].sort == VKPI_OPERAND_SYMBOL;
    vkp_type given = form->element == 0 && has_operand ? form->symbols[0].type : form->element;
    if (role == VKPI_MAP)
        return (form->flags & VKPI_WIDENS_ELEMENTS) && vkp_type_is_integer(form->accumulator) &&
               vkp_type_is_integer(form->mapped) && vkp_type_is_integer(given);
    return role == VKPI_COMBINE && vkp_type_is_integer(form->accumulator);
}

static vkp_type wanted_type(const vkpi_code_form *form, vkpi_text_role role) {
    if (role == VKPI_WHERE)
        return VKP_U32;
    if (role == VKPI_MAP)
        return form->mapped;
    return role == VKPI_FINISH ? form->finished : form->accumulator;
}

/* The expression's value passes through vkp_result, whose overload shows its type. */
static vkp_result check_result(const vkpi_module *module, const vkpi_code_form *form,
                               vkpi_text_role role, uint32_t type_id) {
    const uint32_t *definition = vkpi_definition(module, type_id);
    uint32_t components = vkpi_opcode_of(definition) == SPV_TYPE_VECTOR ? definition[3] : 1;
    vkp_type type = vkpi_type_from_id(module, type_id);
    vkp_type wanted = wanted_type(form, role);
    VKPI_REQUIRE(components == 1 || components == vkp_type_components(wanted), VKP_ERROR_COMPILE,
                 "the result has %u components, and its type has %u", components,
                 vkp_type_components(wanted));
    VKPI_REQUIRE(!vkp_type_is_float(type) || !wants_integers(form, role), VKP_ERROR_COMPILE,
                 "the result is a float, whose fraction the integer accumulator would drop; use a "
                 "float accumulator, or convert it as in int64_t(...)");
    VKPI_REQUIRE(role != VKPI_MAP || !(form->flags & VKPI_FINDS_POSITIONS) || type == 0 ||
                     !vkp_type_is_float(wanted) || vkpi_type_fits(type, wanted),
                 VKP_ERROR_COMPILE,
                 "the result is %s, and as %s different results could compare equal; use a wider "
                 "accumulator, or convert it as in %s(...)",
                 vkp_type_name(type), vkp_type_name(wanted), vkpi_type_glsl(wanted));
    return VKP_OK;
}

static bool can_wrap(vkpi_opcode opcode) {
    return opcode == SPV_I_ADD || opcode == SPV_I_SUB || opcode == SPV_I_MUL ||
           opcode == SPV_S_NEGATE || opcode == SPV_SHIFT_LEFT_LOGICAL;
}

static vkp_result check_expression(const vkpi_module *module, const vkpi_code *code,
                                   vkpi_text_role role) {
    FOR_BODY(at, find_expression(module, code, role)) {
        /* Names are promoted, so these integers come from a conversion or from a helper. */
        VKPI_REQUIRE(!can_wrap(vkpi_opcode_of(at)) ||
                         !vkpi_is_narrow_integer(vkpi_type_from_id(module, at[1])),
                     VKP_ERROR_COMPILE,
                     "it computes in %s, which would wrap; convert an operand as in int(...)",
                     vkp_type_name(vkpi_type_from_id(module, at[1])));
        if (vkpi_opcode_of(at) == SPV_FUNCTION_CALL &&
            strcmp(vkpi_name_of(module, at[3]), "vkp_result") == 0)
            VKPI_TRY(check_result(module, &code->form, role, at[1]));
    }
    return VKP_OK;
}

/* The compiler puts the initializers of globals into main, which is not linked. */
static vkp_result check_globals(const vkpi_module *module) {
    FOR_BODY(at, find_body(module, module->entry_point)) {
        const char *name = vkpi_opcode_of(at) == SPV_STORE ? vkpi_name_of(module, at[1]) : "";
        VKPI_REQUIRE(*name == '\0' || strncmp(name, "vkp_", 4) == 0, VKP_ERROR_COMPILE,
                     "helpers: the global %s has an initializer, so it must be const; compute "
                     "others in a function",
                     name);
    }
    return VKP_OK;
}

vkp_result vkpi_examine_code(vkpi_module *module, const vkpi_code *code) {
    vkpi_code_size size;
    VKPI_TRY(vkpi_measure_code(module, &size));
    VKPI_REQUIRE(size.instructions <= MAX_INSTRUCTIONS, VKP_ERROR_LIMIT,
                 "with its calls inlined, its GLSL passes the limit of %d instructions",
                 MAX_INSTRUCTIONS);
    VKPI_REQUIRE(size.array_bytes <= MAX_ARRAY_BYTES, VKP_ERROR_LIMIT,
                 "its arrays take %" PRIu64 " bytes an invocation, past the limit of %d; keep "
                 "large ones in a view",
                 size.array_bytes, MAX_ARRAY_BYTES);
    for (vkpi_text_role role = 0; role < VKPI_TEXT_ROLES; role++) {
        if (vkpi_is_expression(role) && vkpi_code_text(code, role))
            VKPI_TRY(vkpi_blame_line(check_expression(module, code, role), role, 1));
    }
    return check_globals(module);
}
