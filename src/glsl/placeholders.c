#include "glsl/placeholders.h"

#include "base/numbers.h"
#include "base/types.h"
#include "glsl/scanning.h"

const vkpi_input *vkpi_find_input(vkpi_input_range range, vkpi_string name) {
    for (const vkpi_input *input = range.begin; input < range.end; input = vkpi_next_input(input)) {
        if (vkpi_string_is(name, input->name))
            return input;
    }
    return NULL;
}

const vkpi_binding *vkpi_find_binding(const vkpi_bindings *bindings, vkpi_string name) {
    for (uint32_t i = bindings->count; i-- > 0;) {
        if (vkpi_strings_equal(bindings->items[i].name, name))
            return &bindings->items[i];
    }
    return NULL;
}

static vkpi_input number_input(const char *name, uint32_t number) {
    return (vkpi_input){name, NULL, VKPI_NUMBER_INPUT, number};
}

static vkpi_input type_input(const char *name, vkp_type type) {
    return (vkpi_input){name, NULL, VKPI_TYPE_INPUT, type};
}

static vkpi_input text_input(const char *name, const char *text) {
    return (vkpi_input){name, text, VKPI_TEXT_INPUT, 0};
}

/* The GLSL function that reinterprets a value as its unsigned bits, or the other way round. */
static const char *reinterpretation(vkp_type type, bool to_bits) {
    static const char *const functions[][2] = {{"uint16BitsToFloat16", "float16BitsToUint16"},
                                               {"uintBitsToFloat", "floatBitsToUint"},
                                               {"uint64BitsToDouble", "doubleBitsToUint64"}};
    uint32_t row = vkp_type_scalar(type) - VKP_F16;
    if (row < VKPI_LENGTH(functions))
        return functions[row][to_bits];
    const char *name = vkpi_type_glsl(to_bits ? vkpi_type_bits(type) : type);
    return name ? name : "";
}

static bool select_type_attribute(vkpi_input *value, vkpi_string name) {
    vkp_type type = value->number;
    const char *constructor = vkp_type_size(type) != 0 ? vkpi_type_glsl(type) : NULL;
    const vkpi_input attributes[] = {
        number_input("given", type != 0),
        number_input("size", vkp_type_size(type)),
        number_input("width", 8 * vkpi_scalar_size(type)),
        number_input("components", vkp_type_components(type)),
        number_input("words", vkpi_type_words(type)),
        number_input("word_size", vkpi_min32(vkpi_scalar_size(type), 4)),
        number_input("fraction_bits", vkpi_fraction_bits(type)),
        number_input("is_float", vkp_type_is_float(type)),
        number_input("is_signed", vkp_type_is_signed(type)),
        type_input("scalar", vkp_type_scalar(type)),
        type_input("bits", vkpi_type_bits(type)),
        type_input("register", vkpi_type_register(type)),
        type_input("promoted", vkpi_promote_integer(type)),
        type_input("computed", vkpi_type_computed(type)),
        text_input("decode", type == VKP_BF16 ? "vkp_from_bf16" : ""),
        text_input("convert", type == VKP_BF16 ? "vkp_to_bf16" : (constructor ? constructor : "")),
        text_input("to_bits", reinterpretation(type, true)),
        text_input("from_bits", reinterpretation(type, false)),
    };
    const vkpi_input *found =
        vkpi_find_input((vkpi_input_range){attributes, attributes + VKPI_LENGTH(attributes)}, name);
    if (found)
        *value = *found;
    return found != NULL;
}

/* What part of a placeholder has come to. */
typedef struct selection {
    vkpi_input value;
    const vkpi_input *origin; /* where the value is among the inputs, if it is one of them */
} selection;

static selection select_input(const vkpi_input *input) {
    return (selection){*input, input};
}

static bool select_attribute(selection *selected, vkpi_string name, uint32_t position) {
    if (selected->value.sort == VKPI_TYPE_INPUT)
        return select_type_attribute(&selected->value, name);
    if (selected->value.sort != VKPI_ITEM_INPUT)
        return false;
    const vkpi_input *field = vkpi_find_input(vkpi_inputs_of_item(selected->origin), name);
    if (field)
        *selected = select_input(field);
    else if (vkpi_string_is(name, "position"))
        selected->value = number_input("position", position);
    return selected->value.sort != VKPI_ITEM_INPUT;
}

static uint32_t count_items(vkpi_input_range range, vkpi_string list) {
    uint32_t count = 0;
    for (const vkpi_input *item; (item = vkpi_find_input(range, list)); count++)
        range.begin = vkpi_next_input(item);
    return count;
}

static void append_value(vkpi_text *out, selection selected, const vkpi_input *first) {
    if (selected.value.sort == VKPI_NUMBER_INPUT)
        vkpi_text_print(out, selected.value.number > INT32_MAX ? "%uu" : "%u",
                        selected.value.number);
    else if (selected.value.sort == VKPI_TYPE_INPUT)
        vkpi_text_add(out, vkpi_type_glsl(selected.value.number));
    else if (selected.value.sort == VKPI_TEXT_INPUT)
        vkpi_text_add(out, selected.value.text);
    else
        vkpi_text_print(out, "%c%td;", VKPI_VERBATIM_MARK, selected.origin - first);
}

/* *at is just after the dollar sign, and moves past the placeholder. A list stands for its length.
 */
static vkp_result fill_one(vkpi_text *out, const char **at, const vkpi_bindings *bindings,
                           const vkpi_input *first) {
    bool has_braces = **at == '{';
    vkpi_string name = vkpi_word_at(*at + (has_braces ? 1 : 0));
    const vkpi_binding *binding = vkpi_find_binding(bindings, name);
    VKPI_REQUIRE(binding, VKP_ERROR_COMPILE, "$%.*s is not listed as an #input",
                 VKPI_STRING_ARGUMENTS(name));
    selection selected =
        binding->input ? select_input(binding->input)
                       : (selection){number_input("", count_items(bindings->inputs, name)), NULL};
    while (has_braces && *vkpi_string_end(name) == '.') {
        name = vkpi_word_at(vkpi_string_end(name) + 1);
        VKPI_REQUIRE(select_attribute(&selected, name, binding->position), VKP_ERROR_COMPILE,
                     "$%.*s has no attribute %.*s", VKPI_STRING_ARGUMENTS(binding->name),
                     VKPI_STRING_ARGUMENTS(name));
    }
    bool is_unprintable =
        selected.value.sort == VKPI_ITEM_INPUT ||
        (selected.value.sort == VKPI_TYPE_INPUT && !vkpi_type_glsl(selected.value.number));
    VKPI_REQUIRE(!is_unprintable, VKP_ERROR_COMPILE, "$%.*s has no form in GLSL",
                 VKPI_STRING_ARGUMENTS(binding->name));
    append_value(out, selected, first);
    *at = vkpi_string_end(name) + (has_braces ? 1 : 0);
    return VKP_OK;
}

vkp_result vkpi_fill_placeholders(vkpi_text *out, vkpi_string text, const vkpi_bindings *bindings,
                                  const vkpi_input *first) {
    const char *at = text.text;
    const char *end = vkpi_string_end(text);
    for (const char *dollar; (dollar = memchr(at, '$', (size_t)(end - at)));) {
        vkpi_text_add_string(out, vkpi_string_between(at, dollar));
        at = dollar + 1;
        VKPI_TRY(fill_one(out, &at, bindings, first));
    }
    vkpi_text_add_string(out, vkpi_string_between(at, end));
    return vkpi_text_result(out);
}
