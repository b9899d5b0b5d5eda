#include "compile/spirv.h"

enum {
    ID_BOUND_WORD = 3,
    OP_NAME = 5,
    OP_FUNCTION = 54,
    OP_FUNCTION_CALL = 57,
    OP_I_SUB = 130,
    OP_I_MUL = 132,
    OP_U_DIV = 134,
    OP_S_DIV = 135,
    OP_U_MOD = 137,
    OP_S_MOD = 139,
    MAX_OVERLOADS = 8
};

static const char QUOTIENT_NAME[] = "vkp_quotient(";

typedef struct rewriter {
    vkpi_text *out;
    uint32_t next_id;
    uint32_t functions[MAX_OVERLOADS];
    uint32_t types[MAX_OVERLOADS];
    uint32_t overloads;
} rewriter;

static void note_overload(rewriter *r, const uint32_t *at) {
    if (vkpi_opcode_of(at) == OP_NAME && r->overloads < MAX_OVERLOADS &&
        strncmp((const char *)&at[2], QUOTIENT_NAME, strlen(QUOTIENT_NAME)) == 0)
        r->functions[r->overloads++] = at[1];
    for (uint32_t i = 0; vkpi_opcode_of(at) == OP_FUNCTION && i < r->overloads; i++) {
        if (r->functions[i] == at[2])
            r->types[i] = at[1];
    }
}

static uint32_t function_for(const rewriter *r, uint32_t type) {
    for (uint32_t i = 0; i < r->overloads; i++) {
        if (r->types[i] == type)
            return r->functions[i];
    }
    return 0;
}

/* With a function, the instruction is a call of it instead. */
static void append_binary(rewriter *r, uint32_t opcode, uint32_t function, uint32_t type,
                          uint32_t result, uint32_t a, uint32_t b) {
    uint32_t plain[] = {5U << 16 | opcode, type, result, a, b};
    uint32_t call[] = {6U << 16 | OP_FUNCTION_CALL, type, result, function, a, b};
    vkpi_text_append(r->out, function ? call : plain, function ? sizeof call : sizeof plain);
}

static void rewrite(rewriter *r, const uint32_t *at) {
    uint32_t opcode = vkpi_opcode_of(at);
    if (opcode == OP_U_DIV || opcode == OP_S_DIV) {
        append_binary(r, opcode, function_for(r, at[1]), at[1], at[2], at[3], at[4]);
    } else if (opcode == OP_S_MOD || (opcode == OP_U_MOD && function_for(r, at[1]))) {
        uint32_t quotient = r->next_id++;
        uint32_t multiple = r->next_id++;
        append_binary(r, OP_S_DIV, function_for(r, at[1]), at[1], quotient, at[3], at[4]);
        append_binary(r, OP_I_MUL, 0, at[1], multiple, quotient, at[4]);
        append_binary(r, OP_I_SUB, 0, at[1], at[2], at[3], multiple);
    } else {
        vkpi_text_append(r->out, at, vkpi_words_of(at) * sizeof *at);
    }
}

vkp_result vkpi_rewrite_divisions(const uint32_t *words, size_t count, vkpi_text *out) {
    rewriter r = {.out = out, .next_id = words[ID_BOUND_WORD]};
    size_t start = out->count;
    vkpi_text_append(out, words, VKPI_SPIRV_HEADER_WORDS * sizeof *words);
    VKPI_FOR_INSTRUCTIONS(at, words, count) {
        note_overload(&r, at);
    }
    VKPI_FOR_INSTRUCTIONS(at, words, count) {
        rewrite(&r, at);
    }
    VKPI_TRY(vkpi_text_result(out));
    memcpy(out->items + start + ID_BOUND_WORD * sizeof *words, &r.next_id, sizeof r.next_id);
    return VKP_OK;
}
