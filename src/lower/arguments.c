/* Writes a stage's arguments as shaders/program/layout.h describes them. */
#include "glsl/layout.h"
#include "lower/lowering.h"

static const char ZEROS[sizeof((vkp_value *)NULL)->bits];

/* Pads the arguments to a multiple of the alignment, and returns the offset that follows. */
static uint32_t align(vkpi_lowering *l, uint32_t alignment) {
    size_t size = l->arguments.count - l->stage.arguments_at;
    if (size % alignment != 0)
        vkpi_text_append(&l->arguments, ZEROS, alignment - size % alignment);
    return (uint32_t)vkpi_align(size, alignment);
}

static void declare(vkpi_lowering *l, const char *name, vkpi_reader reader, vkp_type type) {
    uint32_t offset = align(l, reader == VKPI_READ_WORD ? 4 : 8);
    if (l->head.needs.parameter_count == VKPI_MAX_PARAMETERS)
        l->arguments.failed = true;
    else
        l->head.parameters[l->head.needs.parameter_count++] =
            (vkpi_parameter){name, (uint16_t)reader, (uint16_t)offset, type};
}

void vkpi_pass_word(vkpi_lowering *l, const char *name, uint32_t word) {
    declare(l, name, VKPI_READ_WORD, 0);
    vkpi_text_append(&l->arguments, &word, sizeof word);
}

void vkpi_pass_position(vkpi_lowering *l, const char *name, uint64_t position) {
    declare(l, name, VKPI_READ_POSITION, 0);
    vkpi_text_append(&l->arguments, &position, sizeof position);
}

static void add_site(vkpi_lowering *l, vkpi_address_site site) {
    if (VKPI_PUSH(l->arguments.host, l->addresses, site) != VKP_OK)
        l->arguments.failed = true;
}

/* Call this before the argument is appended. at is the address's offset within that. */
static void note_address(vkpi_lowering *l, uint64_t address, size_t at, bool is_value) {
    size_t offset = l->arguments.count - l->stage.arguments_at + at;
    if (address != 0)
        add_site(l, (vkpi_address_site){l->member, (uint16_t)offset, is_value});
}

void vkpi_pass_address(vkpi_lowering *l, const char *name, const vkpi_port *view) {
    declare(l, name, VKPI_READ_ADDRESS, 0);
    note_address(l, view->address, 0, false);
    vkpi_text_append(&l->arguments, &view->address, sizeof view->address);
}

static void append_view(vkpi_lowering *l, const vkpi_port *view) {
    note_address(l, view->address, 0, false);
    struct vkpi_view_argument argument = {view->address, view->count, view->stride};
    vkpi_text_append(&l->arguments, &argument, offsetof(struct vkpi_view_argument, stride) + 4);
    align(l, 8);
}

void vkpi_pass_view(vkpi_lowering *l, const char *name, const vkpi_port *view) {
    declare(l, name, VKPI_READ_VIEW, 0);
    append_view(l, view);
}

void vkpi_set_optional_view(vkpi_lowering *l, const char *input, const char *name,
                            const vkpi_port *view) {
    vkpi_set_type(&l->inputs, input, view->type);
    if (vkpi_is_given(view))
        vkpi_pass_view(l, name, view);
}

void vkpi_pass_count_output(vkpi_lowering *l, const char *name, const vkpi_port *output) {
    vkpi_port sized = *output;
    sized.stride = vkp_type_size(sized.type);
    vkpi_pass_view(l, name, &sized);
}

void vkpi_pass_named_count(vkpi_lowering *l, const char *name, uint64_t length,
                           const vkpi_port *on_device) {
    struct vkpi_count_argument argument = {length, on_device->address};
    argument.source |= vkp_type_is_signed(on_device->type) ? VKPI_COUNT_IS_SIGNED : 0;
    argument.source |= vkp_type_size(on_device->type) == 8 ? VKPI_COUNT_IS_WIDE : 0;
    declare(l, name, VKPI_READ_COUNT, 0);
    note_address(l, argument.source, offsetof(struct vkpi_count_argument, source), false);
    vkpi_text_append(&l->arguments, &argument, sizeof argument);
}

static const char *constant_of(const vkpi_lowering *l, const vkpi_port *value) {
    return value->constant_at != 0 ? (const char *)l->node + value->constant_at : ZEROS;
}

static void append_value(vkpi_lowering *l, uint64_t address, vkp_type type, const void *constant) {
    note_address(l, address, 0, true);
    vkpi_text_append(&l->arguments, &address, sizeof address);
    vkpi_text_append(&l->arguments, constant, vkp_type_size(type));
    align(l, 8);
}

void vkpi_pass_value(vkpi_lowering *l, const char *name, const vkpi_port *value) {
    declare(l, name, VKPI_READ_VALUE, value->type);
    append_value(l, value->address, value->type, constant_of(l, value));
}

void vkpi_pass_constant(vkpi_lowering *l, const char *name, vkp_type type, const void *bytes) {
    declare(l, name, VKPI_READ_VALUE, type);
    append_value(l, 0, type, bytes);
}

uint32_t vkpi_pattern_size(const vkpi_port *value) {
    uint32_t size = vkpi_max32(vkp_type_size(value->type), 1);
    return value->address != 0 ? size : size * (uint32_t)vkpi_floor_power(VKPI_PATTERN_SIZE / size);
}

void vkpi_pass_value_address(vkpi_lowering *l, const char *name, const vkpi_port *value) {
    char pattern[VKPI_PATTERN_SIZE] = {0};
    uint32_t size = vkp_type_size(value->type);
    for (uint32_t at = 0; value->constant_at != 0 && at + size <= VKPI_PATTERN_SIZE; at += size)
        memcpy(pattern + at, constant_of(l, value), size);
    if ((align(l, 8) + VKPI_CONSTANT_OFFSET) % 16 != 0)
        vkpi_text_append(&l->arguments, ZEROS, 8);
    declare(l, name, VKPI_READ_VALUE_ADDRESS, 0);
    append_value(l, value->address, VKP_BYTES(VKPI_PATTERN_SIZE), pattern);
}

void vkpi_pass_code(vkpi_lowering *l) {
    l->head.code = l->node->code;
    if (!l->head.code)
        return;
    l->head.needs.code_offset = align(l, 8);
    VKPI_FOR_PORTS(port, l->node) {
        if (port->role == VKPI_NAMED_VIEW)
            append_view(l, port);
        if (port->role == VKPI_NAMED_VALUE)
            append_value(l, port->address, port->type, constant_of(l, port));
    }
}

uint32_t vkpi_pass_step(vkpi_lowering *l, const vkpi_stage *step, uint32_t member) {
    uint32_t offset = align(l, VKPI_STEP_ARGUMENTS_OFFSET);
    vkpi_text_append(&l->arguments, &member, sizeof member);
    uint32_t shift = align(l, VKPI_STEP_ARGUMENTS_OFFSET);
    char *copy = vkpi_text_extend(&l->arguments, step->arguments_size);
    if (copy)
        memcpy(copy, l->arguments.items + step->arguments_at, step->arguments_size);
    for (uint32_t i = 0; i < step->address_count; i++) {
        vkpi_address_site site = l->addresses.items[step->addresses_at + i];
        site.offset = (uint16_t)(site.offset + shift);
        add_site(l, site);
    }
    return offset;
}

void vkpi_redirect(vkpi_lowering *l, const vkpi_stage *stage, uint64_t address, uint32_t member,
                   uint64_t scratch_offset, uint32_t stride) {
    uint64_t replacement = VKPI_SCRATCH_SPACE + scratch_offset;
    for (uint32_t i = 0; i < stage->address_count; i++) {
        vkpi_address_site *site = &l->addresses.items[stage->addresses_at + i];
        char *argument = l->arguments.items + stage->arguments_at + site->offset;
        if (memcmp(argument, &address, sizeof address) != 0)
            continue;
        site->member = member;
        memcpy(argument, &replacement, sizeof replacement);
        memcpy(argument + (site->is_value ? VKPI_CONSTANT_OFFSET
                                          : offsetof(struct vkpi_view_argument, stride)),
               &stride, sizeof stride);
    }
}
