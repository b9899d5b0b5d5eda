#include "lower/source.h"

#include "lower/pass.h"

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

vkpi_source vkpi_bare_source(const vkpi_node *node) {
    vkpi_source source = vkpi_source_of_view(&vkpi_no_port, node->length);
    source.count = vkpi_port_of(node, VKPI_COUNT);
    return source;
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

vkp_result vkpi_lower_segmented_source(vkpi_lowering *l, vkpi_segmentation *s,
                                       vkpi_source *source) {
    *s = vkpi_segmentation_of(l->node);
    *source = vkpi_source_of_node(l->node);
    source->segments = l->node->variant & VKPI_HAS_SEGMENTS ? s : NULL;
    return vkpi_lower_directory(l, s, source->length, source->count);
}

/* The view that is read in step with the operands. */
static const vkpi_port *first_stream(const vkpi_source *source) {
    return vkpi_is_given(source->indices) ? source->indices : source->input;
}

static uint32_t element_size(vkp_type type) {
    return vkpi_scalar_size(type) * vkp_type_components(type);
}

static uint32_t packs_within(uint32_t bytes, uint32_t pack, uint32_t size) {
    return (uint32_t)vkpi_floor_power(vkpi_min32(bytes / vkpi_max32(pack * size, 1),
                                                 vkpi_min32(MAX_BATCH, MAX_BATCH_ELEMENTS / pack)));
}

/* The sizes of the elements of some views. */
typedef struct sizes {
    uint32_t widest;
    uint32_t least_pack; /* that fills whole words of each view */
} sizes;

static void add_size(sizes *s, vkp_type type) {
    s->widest = vkpi_max32(s->widest, vkp_type_size(type));
    s->least_pack = vkpi_max32(s->least_pack, 4 / vkpi_alignment_of(vkp_type_size(type), 4));
}

static uint32_t choose_pack(const vkpi_lowering *l, sizes s) {
    uint32_t bytes = l->policy->pack_bytes;
    return vkpi_max32(s.least_pack, bytes / vkpi_alignment_of(s.widest, bytes));
}

vkpi_batch vkpi_choose_batch(const vkpi_lowering *l, const vkpi_source *source,
                             vkp_type also_packed) {
    sizes s = {0};
    add_size(&s, also_packed);
    add_size(&s, first_stream(source)->type);
    uint32_t loaded = vkp_type_size(first_stream(source)->type);
    for (uint32_t i = 0; i < source->operand_count; i++) {
        add_size(&s, source->operands[i]->type);
        loaded += vkp_type_size(source->operands[i]->type);
    }
    s.widest = s.widest != 0 ? s.widest : 4;
    uint32_t pack = choose_pack(l, s);
    return (vkpi_batch){pack,
                        packs_within(l->policy->batch_bytes, pack, vkpi_max32(loaded, s.widest)),
                        packs_within(l->policy->batch_bytes, pack, s.widest)};
}

vkpi_batch vkpi_choose_fed_batch(const vkpi_lowering *l, uint32_t pack) {
    const vkpi_wiring *wiring = &l->feed->wiring;
    sizes s = {0};
    for (uint32_t i = 0; i < wiring->field_count; i++)
        add_size(&s, wiring->fields[i].view->type);
    pack = pack != 0 ? pack : choose_pack(l, s);
    bool stores = wiring->loads < wiring->field_count;
    uint32_t batch = packs_within(stores ? l->policy->pass_batch_bytes : l->policy->batch_bytes,
                                  pack, vkpi_max32(vkpi_loaded_size(l->feed), s.widest));
    return (vkpi_batch){pack, batch, batch};
}

uint32_t vkpi_chunk_words(const vkpi_lowering *l, vkp_type type, uint32_t pack) {
    return vkpi_alignment_of(pack * vkp_type_size(type) / 4, l->policy->chunk_words);
}

static void add_view(vkpi_lowering *l, const char *list, const char *name, vkp_type type,
                     uint32_t pack) {
    size_t item = vkpi_begin_item(&l->inputs, list);
    vkpi_set_text(&l->inputs, "name", name);
    vkpi_set_type(&l->inputs, "type", type);
    vkpi_set_number(&l->inputs, "chunk", vkpi_chunk_words(l, type, pack));
    vkpi_end_item(&l->inputs, item);
}

void vkpi_set_packed(vkpi_lowering *l, const char *name, vkp_type type, uint32_t pack) {
    add_view(l, "packed", name, type, pack);
}

/* In a pass, a stream of the stage's own is another name for a field. */
static void add_stream(vkpi_lowering *l, const char *name, const vkpi_port *view, vkp_type type,
                       uint32_t pack, uint32_t *narrowest) {
    if (l->feed) {
        size_t item = vkpi_begin_item(&l->inputs, "aliases");
        vkpi_set_text(&l->inputs, "name", name);
        vkpi_set_type(&l->inputs, "type", type);
        vkpi_set_text(&l->inputs, "field",
                      vkpi_field_name(vkpi_find_field(&l->feed->wiring, view)));
        vkpi_end_item(&l->inputs, item);
        return;
    }
    vkpi_pass_view(l, name, view);
    add_view(l, "streams", name, type, pack);
    *narrowest = vkpi_min32(*narrowest, element_size(type));
}

static void set_feed(vkpi_lowering *l, vkpi_feed *feed, uint32_t pack, uint32_t *narrowest) {
    for (uint32_t i = 0; i < feed->wiring.field_count; i++) {
        vkpi_field field = feed->wiring.fields[i];
        vkp_type bits = vkpi_type_bits(field.view->type);
        uint32_t bytes = pack * vkp_type_size(bits);
        feed->has_misfit = feed->has_misfit || bytes % 4 != 0 || bytes > 4 * l->policy->pack_bytes;
        vkpi_pass_view(l, vkpi_field_name(i), field.view);
        add_view(l, field.is_loaded ? "streams" : "produced", vkpi_field_name(i), bits, pack);
        if (!field.is_loaded && pack != 0)
            vkpi_set_packed(l, vkpi_field_name(i), bits, pack);
        *narrowest = vkpi_min32(*narrowest, element_size(bits));
    }
    vkpi_set_steps(l, feed->steps, feed->step_count, &feed->wiring);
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
    if (l->feed)
        set_feed(l, l->feed, batch.pack, &narrowest);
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

/* For parts/element_parameters.glsl and element_arguments.glsl. */
static void set_parameters(vkpi_lowering *l, const vkpi_code_form *code, bool loads_bits) {
    static const char *const names[VKP_MAX_OPERANDS] = {"k_of_segment0", "k_of_segment1",
                                                        "k_of_segment2", "k_of_segment3"};
    bool names_position = (l->node->variant & VKPI_NAMES_POSITION) != 0;
    bool names_number = (l->node->variant & VKPI_NAMES_NUMBER) != 0;
    uint32_t of_segments = 0;
    VKPI_FOR_PORTS(port, l->node) {
        if (port->role != VKPI_SEGMENT_OPERAND)
            continue;
        size_t item = vkpi_begin_item(&l->inputs, "segment_operands");
        vkpi_set_text(&l->inputs, "name", names[of_segments]);
        vkpi_set_type(&l->inputs, "type", port->type);
        vkpi_end_item(&l->inputs, item);
        vkpi_pass_view(l, names[of_segments++], port);
    }
    vkpi_set_number(&l->inputs, "names_position", names_position);
    vkpi_set_number(&l->inputs, "names_number", names_number);
    if (code->element != 0)
        add_parameter(l, "k_input", code->element, loads_bits);
    uint32_t operands = 0;
    VKPI_FOR_SYMBOLS(symbol, code) {
        operands += symbol->sort == VKPI_OPERAND_SYMBOL ? 1 : 0;
    }
    /* The elements' operands are the first symbols. */
    for (uint32_t i = 0; i + of_segments + names_position + names_number < operands; i++)
        add_parameter(l, vkpi_operand_stream(i), code->symbols[i].type, false);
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
    vkpi_set_number(&l->inputs, "locates", source->segments != NULL);
    if (source->segments)
        vkpi_set_locating(l, source->segments);
    vkpi_set_type(&l->inputs, "value", form->value);
    vkpi_set_type(&l->inputs, "loaded", loads_bits ? vkpi_type_bits(input) : input);
    vkpi_set_text(&l->inputs, "value_from",
                  form->value_from ? form->value_from : usual_value_from(source));
    if (source->code) {
        vkpi_pass_code(l);
        set_parameters(l, &source->code->form, loads_bits);
    }
}
