#include "ops/structs.h"

#include "ops/user_code.h"

uint32_t vkpi_struct_words(const vkp_field *fields, uint32_t count) {
    uint32_t words = 0;
    for (uint32_t i = 0; i < count; i++)
        words += vkpi_type_words(fields[i].type);
    return words;
}

/* Where C puts a field; vectors are arrays there. */
static uint32_t field_offset(const vkp_field *fields, uint32_t index) {
    uint64_t offset = 0;
    for (uint32_t i = 0; i < index; i++)
        offset = vkpi_align(offset + vkp_type_size(fields[i].type),
                            vkpi_scalar_size(fields[i + 1].type));
    return (uint32_t)offset;
}

vkp_result vkpi_check_fields(const vkpi_lowering *l, const vkp_field *fields, uint32_t *count) {
    vkpi_names names = {.reserved = "Acc "};
    for (*count = 0; *count < VKP_MAX_FIELDS && fields[*count].name; ++*count) {
        VKPI_TRY(vkpi_add_name(&names, fields[*count].name));
        VKPI_TRY(vkpi_require_type(l, fields[*count].type, fields[*count].name, 0));
    }
    VKPI_REQUIRE(vkpi_struct_words(fields, *count) <= VKPI_MAX_STATE_WORDS, VKP_ERROR_LIMIT,
                 "the accumulator has more than %d scalars, counting 64-bit ones twice",
                 VKPI_MAX_STATE_WORDS);
    return VKP_OK;
}

vkp_result vkpi_check_struct_output(const vkp_field *fields, uint32_t count,
                                    const vkpi_span *output) {
    uint32_t alignment = 1;
    for (uint32_t i = 0; i < count; i++)
        alignment = vkpi_max32(alignment, vkpi_scalar_size(fields[i].type));
    uint32_t size = (uint32_t)vkpi_align(
        field_offset(fields, count - 1) + vkp_type_size(fields[count - 1].type), alignment);
    VKPI_REQUIRE(output->type == VKP_BYTES(size), VKP_ERROR_TYPE,
                 "without finish, the output of this struct must have the type VKP_BYTES(%u)",
                 size);
    VKPI_REQUIRE((output->address | output->stride) % alignment == 0, VKP_ERROR_VIEW,
                 "output is misaligned: the struct needs multiples of %u bytes", alignment);
    return VKP_OK;
}

void vkpi_emit_struct(vkpi_lowering *l, const char *name, const vkp_field *fields, uint32_t count) {
    VKPI_LINE(l, "struct $n {\n", name, 0);
    for (uint32_t i = 0; i < count; i++)
        VKPI_LINE(l, "    $t1 $s0;\n", NULL, vkpi_string(l, fields[i].name), fields[i].type);
    VKPI_LINE(l, "};\nuint vkp_word($n value, uint i) {\n", name, 0);
    for (uint32_t i = 0; i < count; i++)
        VKPI_LINE(l, "    if (i < $u2) return vkp_word(value.$s0, i - $u1);\n", NULL,
                  vkpi_string(l, fields[i].name), vkpi_struct_words(fields, i),
                  vkpi_struct_words(fields, i + 1));
    VKPI_LINE(l, "    return 0;\n}\nvoid vkp_set_word(inout $n value, uint i, uint word) {\n", name,
              0);
    for (uint32_t i = 0; i < count; i++)
        VKPI_LINE(l, "    if (i >= $u1 && i < $u2) vkp_set_word(value.$s0, i - $u1, word);\n", NULL,
                  vkpi_string(l, fields[i].name), vkpi_struct_words(fields, i),
                  vkpi_struct_words(fields, i + 1));
    vkpi_glsl(l, "}\n");
}

void vkpi_emit_struct_zero(vkpi_lowering *l, const vkp_field *fields, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        VKPI_LINE(l, i == 0 ? "#define K_ZERO K_VALUE($t0(0)" : ", $t0(0)", NULL, fields[i].type);
    vkpi_glsl(l, ")\n");
}

void vkpi_emit_struct_store(vkpi_lowering *l, const vkp_field *fields, uint32_t count) {
    vkpi_glsl(l, "void k_store_fields(uint64_t address, K_VALUE value) {\n");
    for (uint32_t i = 0; i < count; i++)
        VKPI_LINE(l, "    VKP_AT($t1, address + $u2) = value.$s0;\n", NULL,
                  vkpi_string(l, fields[i].name), fields[i].type, field_offset(fields, i));
    vkpi_glsl(l, "}\n");
}
