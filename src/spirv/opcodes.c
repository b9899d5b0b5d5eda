#include "spirv/opcodes.h"

uint32_t vkpi_result_word(vkpi_opcode opcode) {
    if (opcode == SPV_LABEL || (opcode >= SPV_TYPE_VOID && opcode < SPV_TYPE_FORWARD_POINTER))
        return 1;
    if (opcode >= SPV_LOOP_MERGE && opcode <= SPV_UNREACHABLE)
        return 0;
    switch (opcode) {
    case SPV_TYPE_FORWARD_POINTER:
    case SPV_FUNCTION_END:
    case SPV_STORE:
    case SPV_COPY_MEMORY:
    case SPV_CONTROL_BARRIER:
    case SPV_MEMORY_BARRIER:
    case SPV_ATOMIC_STORE:
        return 0;
    default:
        return 2;
    }
}

bool vkpi_word_is_id(vkpi_opcode opcode, uint32_t word) {
    if (opcode >= SPV_FIRST_GROUP_ARITHMETIC && opcode <= SPV_LAST_GROUP_ARITHMETIC)
        return word != 4;
    switch (opcode) {
    case SPV_TYPE_INT:
    case SPV_TYPE_FLOAT:
    case SPV_TYPE_FORWARD_POINTER:
    case SPV_DECORATE:
    case SPV_MEMBER_DECORATE:
    case SPV_EXECUTION_MODE:
    case SPV_SELECTION_MERGE:
        return word < 2;
    case SPV_TYPE_VECTOR:
    case SPV_TYPE_MATRIX:
    case SPV_CONSTANT:
    case SPV_STORE:
    case SPV_COPY_MEMORY:
    case SPV_LOOP_MERGE:
        return word < 3;
    case SPV_LOAD:
    case SPV_ARRAY_LENGTH:
    case SPV_COMPOSITE_EXTRACT:
    case SPV_BRANCH_CONDITIONAL:
        return word < 4;
    case SPV_VECTOR_SHUFFLE:
    case SPV_COMPOSITE_INSERT:
        return word < 5;
    case SPV_TYPE_POINTER:
        return word != 2;
    case SPV_FUNCTION:
    case SPV_VARIABLE:
        return word != 3;
    case SPV_EXT_INST:
    case SPV_BALLOT_BIT_COUNT:
        return word != 4;
    case SPV_SWITCH:
        return word < 3 || word % 2 == 0;
    default:
        return true;
    }
}
