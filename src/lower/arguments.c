/* Writes a stage's arguments as shaders/program/layout.h describes them. */
#include "glsl/layout.h"
#include "lower/lowering.h"

enum {
    PATTERN_SIZE = 32
};

static const char ZEROS[PATTERN_SIZE];

/* Pads the arguments to a multiple of the alignment, and returns the offset that follows. */
static uint32_t align(vkpi_lowering *l, uint32_t alignment) {
    size_t size = l->arguments.count - l->stage_arguments_at;
    if (size % alignment != 0)
        vkpi_text_append(&l->arguments, ZEROS, alignment - size % alignment);
    return (uint32_t)vkpi_align(size, alignment);
}

static void declare(vkpi_lowering *l, const char *name, vkpi_reader reader, vkp_type type) {
    uint32_t offset = align(l, reader == VKPI_READ_WORD ? 4 : 8);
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

static void append_view(vkpi_lowering *l, const vkpi_port *view) {
    struct vkpi_view_argument argument = {view->address, view->count, view->stride,
                                          view->in_scratch};
    vkpi_text_append(&l->arguments, &argument, sizeof argument);
}

void vkpi_pass_view(vkpi_lowering *l, const char *name, const vkpi_port *view) {
    declare(l, name, VKPI_READ_VIEW, 0);
    append_view(l, view);
}

void vkpi_pass_count(vkpi_lowering *l, uint64_t length, const vkpi_port *on_device) {
    struct vkpi_count_argument argument = {length, on_device->address};
    argument.source |= vkp_type_is_signed(on_device->type) ? VKPI_COUNT_IS_SIGNED : 0;
    argument.source |= vkp_type_size(on_device->type) == 8 ? VKPI_COUNT_IS_WIDE : 0;
    declare(l, "k_count", VKPI_READ_COUNT, 0);
    vkpi_text_append(&l->arguments, &argument, sizeof argument);
}

static const char *constant_of(const vkpi_lowering *l, const vkpi_port *value) {
    return value->constant_at != 0 ? (const char *)l->node + value->constant_at : ZEROS;
}

static void append_value(vkpi_lowering *l, uint64_t address, vkp_type type, const void *constant) {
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
    return value->address != 0 ? size : size * (uint32_t)vkpi_floor_power(PATTERN_SIZE / size);
}

void vkpi_pass_value_address(vkpi_lowering *l, const char *name, const vkpi_port *value) {
    char pattern[PATTERN_SIZE] = {0};
    uint32_t size = vkp_type_size(value->type);
    for (uint32_t at = 0; value->constant_at != 0 && at + size <= PATTERN_SIZE; at += size)
        memcpy(pattern + at, constant_of(l, value), size);
    if ((align(l, 8) + VKPI_CONSTANT_OFFSET) % 16 != 0)
        vkpi_text_append(&l->arguments, ZEROS, 8);
    declare(l, name, VKPI_READ_VALUE_ADDRESS, 0);
    append_value(l, value->address, VKP_BYTES(PATTERN_SIZE), pattern);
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
