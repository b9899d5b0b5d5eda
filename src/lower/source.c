#include "lower/source.h"

enum {
    MAX_BATCH = 4,
    MAX_BATCH_ELEMENTS = 64,
    WIDEST_CHUNK_SIZE = 16
};

const char *vkpi_operand_stream(uint32_t operand) {
    static const char *const names[VKPI_MAX_OPERANDS] = {"k_operand0", "k_operand1", "k_operand2",
                                                         "k_operand3", "k_operand4"};
    return names[operand];
}

vkpi_source vkpi_source_of_view(const vkpi_port *view, uint64_t length) {
    return (vkpi_source){
        .length = length, .count = &vkpi_no_port, .input = view, .indices = &vkpi_no_port};
}

vkpi_source vkpi_source_of_node(const vkpi_node *node) {
    vkpi_source source = vkpi_source_of_view(&vkpi_no_port, node->length);
    source.code = node->code;
    VKPI_FOR_PORTS(port, node) {
        if (port->role == VKPI_INPUT)
            source.input = port;
        else if (port->role == VKPI_INDICES)
            source.indices = port;
        else if (port->role == VKPI_COUNT)
            source.count = port;
        else if (port->role == VKPI_OPERAND)
            source.operands[source.operand_count++] = port;
    }
    return source;
}

/* The view that is read in step with the operands. */
static const vkpi_port *first_stream(const vkpi_source *source) {
    return vkpi_is_given(source->indices) ? source->indices : source->input;
}

uint32_t vkpi_packs_in_flight(const vkpi_lowering *l, uint32_t pack, uint32_t element_size) {
    return (uint32_t)vkpi_floor_power(vkpi_min32(l->policy->batch_bytes / (pack * element_size),
                                                 vkpi_min32(MAX_BATCH, MAX_BATCH_ELEMENTS / pack)));
}

vkpi_batch vkpi_choose_batch(const vkpi_lowering *l, const vkpi_source *source,
                             vkp_type also_packed) {
    uint32_t sizes[VKPI_MAX_OPERANDS + 2] = {vkp_type_size(also_packed),
                                             vkp_type_size(first_stream(source)->type)};
    for (uint32_t i = 0; i < source->operand_count; i++)
        sizes[2 + i] = vkp_type_size(source->operands[i]->type);
    uint32_t widest = 0;
    uint32_t loaded = 0;
    uint32_t least_pack = 1; /* that fills whole words of each view */
    for (uint32_t i = 0; i < 2 + source->operand_count; i++) {
        widest = vkpi_max32(widest, sizes[i]);
        loaded += i > 0 ? sizes[i] : 0;
        least_pack = vkpi_max32(least_pack, 4 / vkpi_alignment_of(sizes[i], 4));
    }
    widest = widest != 0 ? widest : 4;
    uint32_t pack = vkpi_max32(least_pack, l->policy->pack_bytes /
                                               vkpi_alignment_of(widest, l->policy->pack_bytes));
    return (vkpi_batch){pack, vkpi_packs_in_flight(l, pack, vkpi_max32(loaded, widest)),
                        vkpi_packs_in_flight(l, pack, widest)};
}

uint32_t vkpi_chunk_words(const vkpi_lowering *l, vkp_type type, uint32_t pack) {
    return vkpi_alignment_of(pack * vkp_type_size(type) / 4, l->policy->chunk_words);
}

static void add_stream(vkpi_lowering *l, const char *name, const vkpi_port *view, vkp_type type,
                       uint32_t pack, uint32_t *narrowest) {
    vkpi_pass_view(l, name, view);
    size_t item = vkpi_begin_item(&l->inputs, "streams");
    vkpi_set_text(&l->inputs, "name", name);
    vkpi_set_type(&l->inputs, "type", type);
    vkpi_set_number(&l->inputs, "chunk", vkpi_chunk_words(l, type, pack));
    vkpi_end_item(&l->inputs, item);
    *narrowest = vkpi_min32(*narrowest, vkp_type_size(type));
}

static void set_streams(vkpi_lowering *l, const vkpi_source *source, vkp_type input,
                        vkpi_batch batch) {
    bool indexed = vkpi_is_given(source->indices);
    uint32_t narrowest = WIDEST_CHUNK_SIZE;
    if (indexed) {
        vkpi_pass_view(l, "k_input", source->input);
        add_stream(l, "k_indices", source->indices, source->indices->type, batch.pack, &narrowest);
    } else if (vkpi_is_given(source->input)) {
        add_stream(l, "k_input", source->input, input, batch.pack, &narrowest);
    }
    for (uint32_t i = 0; i < source->operand_count; i++)
        add_stream(l, vkpi_operand_stream(i), source->operands[i], source->operands[i]->type,
                   batch.pack, &narrowest);
    vkpi_set_type(&l->inputs, "indexed", indexed ? input : 0);
    vkpi_set_number(&l->inputs, "pack", batch.pack);
    vkpi_set_number(&l->inputs, "batch", batch.batch);
    vkpi_set_number(&l->inputs, "margin", (uint32_t)vkpi_divide_up(WIDEST_CHUNK_SIZE, narrowest));
}

static void add_parameter(vkpi_lowering *l, const char *name, vkp_type type, bool is_bits) {
    size_t item = vkpi_begin_item(&l->inputs, "parameters");
    vkpi_set_text(&l->inputs, "name", name);
    vkpi_set_type(&l->inputs, "type", type);
    vkpi_set_number(&l->inputs, "is_bits", is_bits);
    vkpi_end_item(&l->inputs, item);
}

/* What a map or a condition is called with. */
static void set_parameters(vkpi_lowering *l, const vkpi_code_form *code, bool loads_bits) {
    uint32_t operand = 0;
    if (code->element != 0)
        add_parameter(l, "k_input", code->element, loads_bits);
    VKPI_FOR_SYMBOLS(symbol, code) {
        if (symbol->sort == VKPI_OPERAND_SYMBOL)
            add_parameter(l, vkpi_operand_stream(operand++), symbol->type, false);
    }
}

static const char *usual_value_from(const vkpi_source *source) {
    if (vkpi_has_map(source))
        return "mapped";
    return vkpi_is_given(source->input) ? "converted" : "nothing";
}

void vkpi_set_source(vkpi_lowering *l, const vkpi_source *source, const vkpi_source_form *form) {
    vkp_type input = source->input->type;
    bool loads_bits = form->keeps_bits && !vkpi_has_map(source);
    vkpi_pass_count(l, source->length, source->count);
    set_streams(l, source, loads_bits ? vkpi_type_bits(input) : input, form->batch);
    vkpi_set_type(&l->inputs, "value", form->value);
    vkpi_set_text(&l->inputs, "value_from",
                  form->value_from ? form->value_from : usual_value_from(source));
    if (source->code) {
        vkpi_pass_code(l);
        set_parameters(l, &source->code->form, loads_bits);
    }
}
