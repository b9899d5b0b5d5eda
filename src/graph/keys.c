#include "graph/keys.h"

#include "base/views.h"

vkp_result vkpi_bind_keys(vkpi_draft *draft, vkpi_fused_input keys, const vkp_view *output,
                          vkp_type key_type, vkp_type *key) {
    const vkpi_port *input;
    bool has_output = vkpi_view_is_given(output);
    keys.label = "keys";
    keys.flags |= keys.fusion->map ? 0 : VKPI_SCALAR;
    VKPI_TRY(vkpi_bind_fused_input(draft, &keys, &input));
    if (has_output) {
        VKPI_TRY(vkpi_view_check(output, "output"));
        VKPI_TRY(vkpi_require_type(draft, output->type, "output", VKPI_SCALAR));
    }
    *key = keys.fusion->map ? output->type : input->type;
    VKPI_REQUIRE(*key != 0 || key_type != 0, VKP_ERROR_TYPE,
                 "a map needs output or key_type to give the type to compare by");
    VKPI_REQUIRE(*key == 0 || key_type == 0 || *key == key_type, VKP_ERROR_TYPE,
                 "key_type is %s, but the keys are %s", vkp_type_name(key_type),
                 vkp_type_name(*key));
    *key = *key != 0 ? *key : key_type;
    draft->code.form.mapped = *key;
    VKPI_TRY(vkpi_require_type(draft, *key, "key_type", VKPI_SCALAR));
    return has_output ? vkpi_require_same_type(output->type, "output", *key, "keys") : VKP_OK;
}
