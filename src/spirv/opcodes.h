/* The numbers of the SPIR-V specification that vkprim needs. */
#ifndef VKPI_SPIRV_OPCODES_H
#define VKPI_SPIRV_OPCODES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SPV_MAGIC = 0x07230203,
    SPV_VERSION_1_5 = 0x10500,
    SPV_HEADER_WORDS = 5,
    SPV_BOUND_WORD = 3
};

typedef enum vkpi_opcode {
    SPV_UNDEF = 1,
    SPV_NAME = 5,
    SPV_EXTENSION = 10,
    SPV_EXT_INST_IMPORT = 11,
    SPV_EXT_INST = 12,
    SPV_MEMORY_MODEL = 14,
    SPV_ENTRY_POINT = 15,
    SPV_EXECUTION_MODE = 16,
    SPV_CAPABILITY = 17,
    SPV_TYPE_VOID = 19,
    SPV_TYPE_BOOL = 20,
    SPV_TYPE_INT = 21,
    SPV_TYPE_FLOAT = 22,
    SPV_TYPE_VECTOR = 23,
    SPV_TYPE_MATRIX = 24,
    SPV_TYPE_ARRAY = 28,
    SPV_TYPE_STRUCT = 30,
    SPV_TYPE_POINTER = 32,
    SPV_TYPE_FUNCTION = 33,
    SPV_TYPE_FORWARD_POINTER = 39,
    SPV_CONSTANT_TRUE = 41,
    SPV_CONSTANT = 43,
    SPV_CONSTANT_NULL = 46,
    SPV_FUNCTION = 54,
    SPV_FUNCTION_PARAMETER = 55,
    SPV_FUNCTION_END = 56,
    SPV_FUNCTION_CALL = 57,
    SPV_VARIABLE = 59,
    SPV_LOAD = 61,
    SPV_STORE = 62,
    SPV_COPY_MEMORY = 63,
    SPV_ACCESS_CHAIN = 65,
    SPV_ARRAY_LENGTH = 68,
    SPV_DECORATE = 71,
    SPV_MEMBER_DECORATE = 72,
    SPV_VECTOR_EXTRACT_DYNAMIC = 77,
    SPV_VECTOR_INSERT_DYNAMIC = 78,
    SPV_VECTOR_SHUFFLE = 79,
    SPV_COMPOSITE_CONSTRUCT = 80,
    SPV_COMPOSITE_EXTRACT = 81,
    SPV_COMPOSITE_INSERT = 82,
    SPV_CONVERT_F_TO_U = 109,
    SPV_CONVERT_F_TO_S = 110,
    SPV_CONVERT_U_TO_F = 112,
    SPV_U_CONVERT = 113,
    SPV_S_CONVERT = 114,
    SPV_F_CONVERT = 115,
    SPV_BITCAST = 124,
    SPV_S_NEGATE = 126,
    SPV_F_NEGATE = 127,
    SPV_I_ADD = 128,
    SPV_F_ADD = 129,
    SPV_I_SUB = 130,
    SPV_F_SUB = 131,
    SPV_I_MUL = 132,
    SPV_F_MUL = 133,
    SPV_U_DIV = 134,
    SPV_S_DIV = 135,
    SPV_F_DIV = 136,
    SPV_U_MOD = 137,
    SPV_S_MOD = 139,
    SPV_F_REM = 140,
    SPV_DOT = 148,
    SPV_U_LESS_THAN = 176,
    SPV_S_LESS_THAN = 177,
    SPV_SHIFT_LEFT_LOGICAL = 196,
    SPV_NOT = 200,
    SPV_BIT_COUNT = 205,
    SPV_CONTROL_BARRIER = 224,
    SPV_MEMORY_BARRIER = 225,
    SPV_ATOMIC_STORE = 228,
    SPV_PHI = 245,
    SPV_LOOP_MERGE = 246,
    SPV_SELECTION_MERGE = 247,
    SPV_LABEL = 248,
    SPV_BRANCH = 249,
    SPV_BRANCH_CONDITIONAL = 250,
    SPV_SWITCH = 251,
    SPV_RETURN = 253,
    SPV_RETURN_VALUE = 254,
    SPV_UNREACHABLE = 255,
    SPV_BALLOT_BIT_COUNT = 342,
    SPV_FIRST_GROUP_ARITHMETIC = 349,
    SPV_LAST_GROUP_ARITHMETIC = 364
} vkpi_opcode;

enum {
    SPV_DECORATION_RELAXED_PRECISION = 0,
    SPV_DECORATION_BUILT_IN = 11,
    SPV_DECORATION_NO_CONTRACTION = 42,
    SPV_BUILT_IN_WORKGROUP_SIZE = 25,
    SPV_STORAGE_PRIVATE = 6,
    SPV_STORAGE_FUNCTION = 7,
    SPV_LOOP_UNROLL = 1,
    SPV_LOOP_DONT_UNROLL = 2,
    SPV_GLSL_POW = 26
};

static inline vkpi_opcode vkpi_opcode_of(const uint32_t *instruction) {
    return (vkpi_opcode)(*instruction & 0xFFFF);
}

static inline uint32_t vkpi_words_of(const uint32_t *instruction) {
    return *instruction >> 16;
}

static inline const uint32_t *vkpi_next_instruction(const uint32_t *instruction) {
    return instruction + vkpi_words_of(instruction);
}

#define VKPI_FOR_INSTRUCTIONS(at, begin, end)                                                      \
    for (const uint32_t *(at) = (begin); (at) < (end); (at) = vkpi_next_instruction(at))

/* These two know what glslang makes of a compute shader without images. */

/* The word that holds the instruction's result, or 0. If it is word 2, word 1 holds its type. */
uint32_t vkpi_result_word(vkpi_opcode opcode);

/* Whether that word of the instruction is an id, and not a literal. */
bool vkpi_word_is_id(vkpi_opcode opcode, uint32_t word);

#endif
