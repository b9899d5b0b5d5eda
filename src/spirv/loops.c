#include "spirv/loops.h"

enum {
    MAX_TRIPS = 1024
};

static bool is_constant(const vkpi_module *module, uint32_t id, uint32_t *value) {
    const uint32_t *definition = vkpi_definition(module, id);
    bool is_word = vkpi_opcode_of(definition) == SPV_CONSTANT && vkpi_words_of(definition) == 4;
    *value = is_word ? definition[3] : 0;
    return is_word && *value <= INT32_MAX;
}

/* Fills found with the instructions from at on, if they have these opcodes. */
static bool match(const uint32_t *at, const vkpi_opcode *opcodes, const uint32_t **found,
                  uint32_t count) {
    for (uint32_t i = 0; i < count; i++, at = vkpi_next_instruction(at)) {
        vkpi_opcode opcode = vkpi_opcode_of(at);
        if ((opcode == SPV_S_LESS_THAN ? SPV_U_LESS_THAN : opcode) != opcodes[i])
            return false;
        found[i] = at;
    }
    return true;
}

static uint32_t mentions(const uint32_t *at, uint32_t id) {
    uint32_t count = 0;
    for (uint32_t word = 1; word < vkpi_words_of(at); word++)
        count += at[word] == id && vkpi_word_is_id(vkpi_opcode_of(at), word) ? 1 : 0;
    return count;
}

/* Finds the end of the body, and returns whether the body leaves the counting alone. */
static bool match_body(vkpi_counted_loop *loop, uint32_t merge, uint32_t increment) {
    const uint32_t *at = loop->body;
    uint32_t continues = 0;
    for (; vkpi_opcode_of(at) != SPV_LABEL || at[1] != increment; at = vkpi_next_instruction(at)) {
        if (vkpi_opcode_of(at) == SPV_FUNCTION_END || mentions(at, merge) > 0 ||
            (vkpi_opcode_of(at) != SPV_LOAD && mentions(at, loop->variable) > 0))
            return false;
        continues += mentions(at, increment);
    }
    loop->increment = at;
    return continues == 1;
}

/* This is the shape in which glslang writes a for loop. */
bool vkpi_match_counted_loop(const vkpi_module *module, const uint32_t *at,
                             vkpi_counted_loop *loop) {
    enum {
        START,
        MERGE = 3,
        COUNTER = 6,
        TEST,
        BRANCH,
        BODY,
        HEAD_LENGTH
    };
    enum {
        RELOAD = 1,
        ADD,
        STORE,
        AFTER = 5,
        TAIL_LENGTH
    };
    static const vkpi_opcode head_opcodes[HEAD_LENGTH] = {
        SPV_STORE, SPV_BRANCH, SPV_LABEL,       SPV_LOOP_MERGE,         SPV_BRANCH,
        SPV_LABEL, SPV_LOAD,   SPV_U_LESS_THAN, SPV_BRANCH_CONDITIONAL, SPV_LABEL};
    static const vkpi_opcode tail_opcodes[TAIL_LENGTH] = {SPV_LABEL, SPV_LOAD,   SPV_I_ADD,
                                                          SPV_STORE, SPV_BRANCH, SPV_LABEL};
    const uint32_t *head[HEAD_LENGTH];
    const uint32_t *tail[TAIL_LENGTH];
    uint32_t end;
    if (!match(at, head_opcodes, head, HEAD_LENGTH) || head[MERGE][3] != SPV_LOOP_UNROLL)
        return false;
    *loop = (vkpi_counted_loop){.variable = at[1], .type = head[COUNTER][1], .body = head[BODY]};
    const uint32_t *pointer = vkpi_definition(module, vkpi_id_info(module, at[1])->type);
    if (pointer[2] != SPV_STORAGE_FUNCTION || head[COUNTER][3] != loop->variable ||
        head[TEST][3] != head[COUNTER][2] || head[BRANCH][1] != head[TEST][2] ||
        !is_constant(module, at[2], &loop->first) || !is_constant(module, head[TEST][4], &end) ||
        !match_body(loop, head[MERGE][1], head[MERGE][2]) ||
        !match(loop->increment, tail_opcodes, tail, TAIL_LENGTH) ||
        tail[RELOAD][3] != loop->variable || tail[ADD][3] != tail[RELOAD][2] ||
        tail[STORE][1] != loop->variable || tail[STORE][2] != tail[ADD][2] ||
        !is_constant(module, tail[ADD][4], &loop->step) || loop->step == 0)
        return false;
    loop->after = tail[AFTER];
    loop->trips = end > loop->first ? (end - loop->first - 1) / loop->step + 1 : 0;
    return loop->trips <= MAX_TRIPS;
}

typedef struct unroller {
    vkpi_module *module;
    vkpi_words *out;
    uint32_t *renamed; /* what each id is in the copy that is being written; 0 for itself */
    uint32_t *counts;  /* for the variable of a loop that is being written out, its value's id */
} unroller;

static uint32_t current_id(const unroller *u, uint32_t id) {
    return u->renamed[id] != 0 ? u->renamed[id] : id;
}

static void emit_renamed(unroller *u, const uint32_t *at) {
    size_t begin = u->out->count;
    vkpi_emit_copy(u->module, u->out, at);
    for (uint32_t word = 1; begin + word < u->out->count; word++) {
        if (vkpi_word_is_id(vkpi_opcode_of(at), word))
            u->out->items[begin + word] = current_id(u, at[word]);
    }
}

static void rename_results(unroller *u, const uint32_t *begin, const uint32_t *end) {
    VKPI_FOR_INSTRUCTIONS(at, begin, end) {
        uint32_t result_word = vkpi_result_word(vkpi_opcode_of(at));
        if (result_word != 0)
            u->renamed[at[result_word]] = vkpi_new_id(u->module, result_word == 2 ? at[1] : 0);
    }
}

/* These two recurse as deeply as loops nest. */
/* NOLINTBEGIN(misc-no-recursion) */

static void emit_unrolled(unroller *u, const uint32_t *begin, const uint32_t *end);

static void emit_trips(unroller *u, const vkpi_counted_loop *loop) {
    for (uint32_t trip = 0; trip < loop->trips; trip++) {
        u->counts[loop->variable] =
            vkpi_constant_id(u->module, loop->type, loop->first + trip * loop->step);
        rename_results(u, loop->body, vkpi_next_instruction(loop->increment));
        VKPI_EMIT(u->module, u->out, SPV_BRANCH, current_id(u, loop->body[1]));
        emit_unrolled(u, loop->body, vkpi_next_instruction(loop->increment));
    }
    u->counts[loop->variable] = 0;
    /* The variable may have been declared before the loop, and be read after it. */
    VKPI_EMIT(u->module, u->out, SPV_STORE, loop->variable,
              vkpi_constant_id(u->module, loop->type, loop->first + loop->trips * loop->step));
    VKPI_EMIT(u->module, u->out, SPV_BRANCH, current_id(u, loop->after[1]));
}

static void emit_unrolled(unroller *u, const uint32_t *begin, const uint32_t *end) {
    for (const uint32_t *at = begin; at < end && !u->module->failed;) {
        vkpi_counted_loop loop;
        if (vkpi_match_counted_loop(u->module, at, &loop)) {
            emit_trips(u, &loop);
            at = loop.after;
            continue;
        }
        if (vkpi_opcode_of(at) == SPV_LOAD && u->counts[at[3]] != 0)
            u->renamed[at[2]] = u->counts[at[3]];
        else
            emit_renamed(u, at);
        at = vkpi_next_instruction(at);
    }
}

/* NOLINTEND(misc-no-recursion) */

void vkpi_unroll_loops(vkpi_module *module) {
    size_t ids = module->ids.count;
    uint32_t *tables = vkpi_allocate(module->host, 2 * ids * sizeof *tables);
    module->failed = module->failed || !tables;
    vkpi_words functions = vkpi_take_functions(module);
    if (tables) {
        unroller u = {module, &module->sections[VKPI_FUNCTIONS], tables, tables + ids};
        emit_unrolled(&u, functions.items, vkpi_words_end(&functions));
    }
    vkpi_free(module->host, functions.items);
    vkpi_free(module->host, tables);
}

void vkpi_add_loop_exits(vkpi_module *module, uint32_t never) {
    vkpi_words functions = vkpi_take_functions(module);
    vkpi_words *out = &module->sections[VKPI_FUNCTIONS];
    uint32_t loops = 0;
    VKPI_FOR_WORDS(at, functions) {
        const uint32_t *next = vkpi_next_instruction(at);
        if (vkpi_opcode_of(at) != SPV_LOOP_MERGE || vkpi_opcode_of(next) != SPV_BRANCH) {
            vkpi_emit_copy(module, out, at);
            continue;
        }
        /* Each loop asks about another number, or the answer of one would settle the others. */
        uint32_t number = vkpi_constant_id(module, vkpi_type_id(module, VKP_U32), loops++);
        uint32_t leaves = vkpi_new_id(module, vkpi_bool_type_id(module));
        VKPI_EMIT(module, out, SPV_FUNCTION_CALL, vkpi_bool_type_id(module), leaves, never, number);
        vkpi_emit_copy(module, out, at);
        VKPI_EMIT(module, out, SPV_BRANCH_CONDITIONAL, leaves, at[1], next[1]);
        at = next;
    }
    vkpi_free(module->host, functions.items);
}
