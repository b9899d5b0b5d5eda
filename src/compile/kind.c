#include "compile/kind.h"

static const struct {
    const char *function, *type;
} READERS[] = {
    [VKPI_READ_WORD] = {"word", "uint"},
    [VKPI_READ_POSITION] = {"position", "Position"},
    [VKPI_READ_ADDRESS] = {"address", "Address"},
    [VKPI_READ_VIEW] = {"view", "vkp_view"},
    [VKPI_READ_COUNT] = {"count", "Position"},
    [VKPI_READ_VALUE] = {"value_address", NULL},
    [VKPI_READ_VALUE_ADDRESS] = {"value_address", "Address"},
};

static vkpi_hash hash_string(vkpi_hash hash, const char *string) {
    return string ? vkpi_hash_more(hash, string, strlen(string)) : hash;
}

static vkpi_hash lasting_hash(const vkpi_kind *kind) {
    const vkpi_kind_head *head = &kind->head;
    vkpi_hash hash = head->code ? head->code->hash : (vkpi_hash){0};
    hash = vkpi_hash_more(hash_string(hash, head->stage), &head->needs, sizeof head->needs);
    for (uint32_t i = 0; i < head->needs.parameter_count; i++) {
        const vkpi_parameter *parameter = &head->parameters[i];
        const uint32_t numbers[] = {parameter->reader, parameter->offset, parameter->type};
        hash = vkpi_hash_more(hash_string(hash, parameter->name), numbers, sizeof numbers);
    }
    for (const vkpi_input *input = kind->inputs; input < kind->inputs + kind->input_count;
         input++) {
        const uint32_t numbers[] = {input->sort, input->number};
        hash = hash_string(hash_string(hash, input->name), input->text);
        hash = vkpi_hash_more(hash, numbers, sizeof numbers);
    }
    return hash;
}

vkp_result vkpi_get_kind(vkpi_registry *kinds, const vkpi_kind_head *head,
                         const vkpi_inputs *inputs, const vkpi_kind **kind) {
    VKPI_TRY(vkpi_inputs_result(inputs));
    size_t head_size =
        offsetof(vkpi_kind_head, parameters) + head->needs.parameter_count * sizeof(vkpi_parameter);
    size_t inputs_size = inputs->count * sizeof(vkpi_input);
    vkpi_hash hash = {vkpi_short_hash(head, head_size),
                      vkpi_short_hash(inputs->items, inputs_size)};
    *kind = vkpi_registry_find(kinds, hash);
    if (*kind)
        return VKP_OK;
    vkpi_kind *made = vkpi_allocate(kinds->host, sizeof *made + inputs_size);
    if (!made)
        return VKPI_OUT_OF_MEMORY;
    made->description_hash = hash;
    made->input_count = inputs->count;
    made->head = *head;
    memcpy(made->inputs, inputs->items, inputs_size);
    made->hash = lasting_hash(made);
    *kind = vkpi_registry_adopt(kinds, &made->description_hash);
    return *kind ? VKP_OK : VKPI_OUT_OF_MEMORY;
}

static void set_parameter(vkpi_inputs *inputs, const vkpi_parameter *parameter) {
    vkpi_set_number(inputs, parameter->name, 1); /* for the #input that lists it */
    size_t item = vkpi_begin_item(inputs, "arguments");
    vkpi_set_text(inputs, "name", parameter->name);
    vkpi_set_text(inputs, "reader", READERS[parameter->reader].function);
    vkpi_set_number(inputs, "offset", parameter->offset);
    vkpi_set_number(inputs, "is_value", parameter->reader == VKPI_READ_VALUE);
    if (parameter->reader == VKPI_READ_VALUE)
        vkpi_set_type(inputs, "type", parameter->type);
    else
        vkpi_set_text(inputs, "type", READERS[parameter->reader].type);
    vkpi_end_item(inputs, item);
}

void vkpi_set_kind(vkpi_inputs *inputs, const vkpi_kind *kind) {
    const vkpi_kind_head *head = &kind->head;
    vkpi_set_text(inputs, "stage", head->stage);
    vkpi_set_number(inputs, "is_tiled", head->needs.is_tiled);
    for (const vkpi_input *input = kind->inputs; input < kind->inputs + kind->input_count; input++)
        vkpi_set_input(inputs, input->name, input->text, input->sort, input->number);
    for (uint32_t i = 0; i < head->needs.parameter_count; i++)
        set_parameter(inputs, &head->parameters[i]);
    if (head->code) {
        size_t item = vkpi_begin_item(inputs, "codes");
        vkpi_set_text(inputs, "prefix", head->code->prefix);
        vkpi_set_number(inputs, "offset", head->needs.code_offset);
        vkpi_end_item(inputs, item);
    }
}
