/* program/arguments.glsl reads these. */
#include "glsl/interface.h"
#include "ops/lowering.h"

/* Returns the offset among the stage's arguments. size is a multiple of 8. */
static uint32_t append(vkpi_lowering *l, const void *bytes, size_t size) {
    uint32_t offset = (uint32_t)(l->arguments.count - l->stage_arguments_at);
    vkpi_text_append(&l->arguments, bytes, size);
    return offset;
}

void vkpi_pass_u32(vkpi_lowering *l, const char *name, uint32_t value) {
    uint32_t words[2] = {value, 0};
    VKPI_LINE(l, "uint $n;\n\f    $n = VKP_AT(uint, at + $u0);\n", name,
              append(l, words, sizeof words));
}

void vkpi_pass_u64(vkpi_lowering *l, const char *name, uint64_t value) {
    VKPI_LINE(l, "uint64_t $n;\n\f    $n = VKP_AT(uint64_t, at + $u0);\n", name,
              append(l, &value, sizeof value));
}

void vkpi_pass_span(vkpi_lowering *l, const char *name, const vkpi_span *span) {
    uint64_t words[3] = {span->address, span->count,
                         span->stride | (uint64_t)span->in_scratch << 32};
    VKPI_LINE(l, "vkp_view $n;\n\f    $n = vkp_read_view(at + $u0);\n", name,
              append(l, words, sizeof words));
}

void vkpi_pass_count(vkpi_lowering *l, const vkpi_count *count) {
    uint64_t is_signed = vkp_type_is_signed(count->source.type);
    uint64_t is_wide = vkp_type_size(count->source.type) == 8;
    uint64_t words[2] = {count->most | is_signed << VKPI_COUNT_IS_SIGNED |
                             is_wide << VKPI_COUNT_IS_WIDE,
                         count->source.address};
    VKPI_LINE(l, "uint64_t k_count;\n\f    k_count = vkp_read_count(at + $u0);\n", NULL,
              append(l, words, sizeof words));
}

static uint32_t append_value(vkpi_lowering *l, const vkpi_value *value, size_t size) {
    uint32_t offset = append(l, &value->address, sizeof value->address);
    append(l, value->bits, vkpi_align(size, 8));
    return offset;
}

void vkpi_pass_value(vkpi_lowering *l, const char *name, const vkpi_value *value) {
    VKPI_LINE(l, "$t1 $n;\n\f    $n = VKP_AT($t1, vkp_read_value_address(at + $u0));\n", name,
              append_value(l, value, vkp_type_size(value->type)), value->type);
}

void vkpi_pass_user_value(vkpi_lowering *l, const char *name, const vkpi_value *value) {
    VKPI_LINE(l, "$t1 $v2;\n\f    $v2 = VKP_AT($t1, vkp_read_value_address(at + $u0));\n", NULL,
              append_value(l, value, vkp_type_size(value->type)), value->type,
              vkpi_string(l, name));
}

void vkpi_pass_value_address(vkpi_lowering *l, const char *name, const vkpi_value *value) {
    static const uint64_t padding = 0;
    if ((l->arguments.count - l->stage_arguments_at) % 16 == 0)
        append(l, &padding, sizeof padding);
    VKPI_LINE(l, "uint64_t $n;\n\f    $n = vkp_read_value_address(at + $u0);\n", name,
              append_value(l, value, sizeof value->bits));
}
