#include "compile/spirv.h"

enum {
    OP_DECORATE = 71,
    OP_F_NEGATE = 127,
    OP_F_ADD = 129,
    OP_F_SUB = 131,
    OP_F_MUL = 133,
    OP_F_DIV = 136,
    OP_F_REM = 140, /* OpFMod and the products of vectors and matrices follow */
    OP_DOT = 148,
    NO_CONTRACTION = 42
};

static bool is_float_arithmetic(uint32_t opcode) {
    return opcode == OP_F_NEGATE || opcode == OP_F_ADD || opcode == OP_F_SUB ||
           opcode == OP_F_MUL || opcode == OP_F_DIV || (opcode >= OP_F_REM && opcode <= OP_DOT);
}

static void append_decorations(const uint32_t *words, size_t count, vkpi_text *out) {
    VKPI_FOR_INSTRUCTIONS(at, words, count) {
        if (is_float_arithmetic(vkpi_opcode_of(at))) {
            uint32_t decoration[] = {3U << 16 | OP_DECORATE, at[2], NO_CONTRACTION};
            vkpi_text_append(out, decoration, sizeof decoration);
        }
    }
}

vkp_result vkpi_forbid_contractions(const uint32_t *words, size_t count, vkpi_text *out) {
    bool decorated = false;
    vkpi_text_append(out, words, VKPI_SPIRV_HEADER_WORDS * sizeof *words);
    VKPI_FOR_INSTRUCTIONS(at, words, count) {
        /* Every module decorates its push constants, which shows where decorations belong. */
        bool decorates = vkpi_opcode_of(at) == OP_DECORATE;
        if (decorates && !decorated)
            append_decorations(words, count, out);
        decorated = decorated || decorates;
        /* Those from the user's own `precise` would now be there twice. */
        if (!decorates || at[2] != NO_CONTRACTION)
            vkpi_text_append(out, at, vkpi_words_of(at) * sizeof *at);
    }
    return vkpi_text_result(out);
}
