/* What GLSL would accept, but a member cannot have, or its author can hardly have meant. */
#include "user/script.h"

static bool is_offered(vkpi_string name) {
    return vkpi_string_starts_with(name, "vkp_subgroup") ||
           vkpi_string_starts_with(name, "vkp_workgroup_") ||
           vkpi_string_starts_with(name, "vkp_cluster_") ||
           vkpi_string_is_one_of(name, "vkp_shared vkp_lane vkp_lane_count vkp_thread "
                                       "vkp_buffer_barrier ");
}

static vkp_result check_name(const vkpi_script *script, vkpi_string name) {
    if (vkpi_find_symbol(script->code, name))
        return VKP_OK;
    VKPI_REQUIRE(!vkpi_string_is(name, "shared"), VKP_ERROR_COMPILE,
                 "all members share one array, so set shared_words and use vkp_shared instead of "
                 "declaring shared memory");
    VKPI_REQUIRE(!vkpi_string_is_one_of(name, "layout uniform buffer ") &&
                     !vkpi_string_starts_with(name, "spirv_"),
                 VKP_ERROR_COMPILE,
                 "'%.*s' is not allowed: pass memory as views and constants as values",
                 VKPI_STRING_ARGUMENTS(name));
    VKPI_REQUIRE(!vkpi_string_starts_with(name, "vkp_") || is_offered(name), VKP_ERROR_COMPILE,
                 "'%.*s' starts with the reserved vkp_", VKPI_STRING_ARGUMENTS(name));
    return VKP_OK;
}

/* GLSL reads 3000000000 as a negative int. Whether uint or int64_t was meant changes the result. */
static vkp_result check_plain_number(const vkpi_script *script, uint32_t index) {
    const vkpi_token *token = &script->pieces.items[index].token;
    uint64_t value;
    uint64_t most = (uint64_t)INT32_MAX + (vkpi_piece_is(script, index - 1, "-") ? 1 : 0);
    VKPI_REQUIRE(!vkpi_is_plain_integer(token, &value) || value <= most ||
                     token->text.text[0] == '0',
                 VKP_ERROR_COMPILE,
                 "%.*s is too large for an int; end it with u for a uint or with l for an int64_t",
                 VKPI_STRING_ARGUMENTS(token->text));
    return VKP_OK;
}

static vkp_result check_expression_symbol(const vkpi_script *script, const vkpi_piece *piece) {
    vkpi_string symbol = piece->token.text;
    VKPI_REQUIRE(!vkpi_string_is_one_of(symbol, "; { } "), VKP_ERROR_COMPILE,
                 "'%c' cannot be part of an expression", symbol.text[0]);
    VKPI_REQUIRE(!vkpi_string_is(symbol, "="), VKP_ERROR_COMPILE,
                 "'=' assigns, which an expression may not; compare with ==");
    VKPI_REQUIRE(!vkpi_string_is_one_of(symbol, "+= -= *= /= %= &= |= ^= <<= >>= ++ -- "),
                 VKP_ERROR_COMPILE, "'%.*s' assigns, which an expression may not",
                 VKPI_STRING_ARGUMENTS(symbol));
    /* It would be the comma operator, and (1,5) would be 5. The other call is an array's. */
    bool is_in_call =
        vkpi_callee_of(script, piece->parent).length > 0 ||
        (piece->parent != VKPI_NO_PIECE && vkpi_piece_is(script, piece->parent - 1, "]"));
    VKPI_REQUIRE(!vkpi_string_is(symbol, ",") || is_in_call, VKP_ERROR_COMPILE,
                 "a comma outside a function's arguments; the decimal mark is a point");
    return VKP_OK;
}

vkp_result vkpi_check_piece(const vkpi_script *script, vkpi_text_role role, uint32_t index) {
    const vkpi_piece *piece = &script->pieces.items[index];
    VKPI_REQUIRE(piece->token.text.text[0] != '#' && piece->token.sort != VKPI_TOKEN_INVALID,
                 VKP_ERROR_COMPILE, "'%c' is not allowed here", piece->token.text.text[0]);
    if (piece->token.sort == VKPI_TOKEN_NAME)
        return check_name(script, piece->token.text);
    return vkpi_is_expression(role) ? check_expression_symbol(script, piece)
                                    : check_plain_number(script, index);
}
