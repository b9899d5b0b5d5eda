#include "spirv/flattening.h"

typedef struct old_id {
    uint32_t renamed;   /* in the copy that is being written; 0 for itself */
    uint32_t ends_in;   /* for a label: the new block that holds its block's last instruction */
    uint32_t entrances; /* for a label: how many branches and constructs name it */
    const uint32_t *function;
    bool is_decorated;
    bool can_be_inlined;
    bool is_kept;
} old_id;

typedef struct inliner {
    vkpi_module *module;
    old_id *ids;
    vkpi_words pending; /* the ids of kept functions that are not yet written */
    vkpi_words body;    /* of the current function, after its variables */
    uint32_t block;
} inliner;

static bool is_return(const uint32_t *at) {
    return vkpi_opcode_of(at) == SPV_RETURN || vkpi_opcode_of(at) == SPV_RETURN_VALUE;
}

static void keep(inliner *n, uint32_t function) {
    if (!n->ids[function].is_kept && VKPI_PUSH(n->module->host, n->pending, function) != VKP_OK)
        n->module->failed = true;
    n->ids[function].is_kept = true;
}

/* A copy would lack its decorations, and a variable's initializer would not run for each call. */
static const uint32_t *survey_function(inliner *n, const uint32_t *at) {
    uint32_t id = at[2];
    bool is_plain = true;
    bool returns_early = false;
    bool has_returned = false;
    for (n->ids[id].function = at; vkpi_opcode_of(at) != SPV_FUNCTION_END;
         at = vkpi_next_instruction(at)) {
        vkpi_opcode opcode = vkpi_opcode_of(at);
        uint32_t result_word = vkpi_result_word(opcode);
        is_plain = is_plain && !(result_word != 0 && n->ids[at[result_word]].is_decorated) &&
                   !(opcode == SPV_VARIABLE && vkpi_words_of(at) > 4);
        returns_early = returns_early || has_returned;
        has_returned = is_return(at);
        bool names_labels = opcode >= SPV_LOOP_MERGE && opcode <= SPV_SWITCH && opcode != SPV_LABEL;
        for (uint32_t word = 1; names_labels && word < vkpi_words_of(at); word++) {
            if (vkpi_word_is_id(opcode, word))
                n->ids[at[word]].entrances++;
        }
    }
    n->ids[id].can_be_inlined = is_plain && has_returned && !returns_early;
    if (!is_plain)
        keep(n, id);
    return vkpi_next_instruction(at);
}

static uint32_t current_id(const inliner *n, uint32_t id) {
    return n->ids[id].renamed != 0 ? n->ids[id].renamed : id;
}

static void emit_renamed(inliner *n, vkpi_words *out, const uint32_t *at) {
    size_t begin = out->count;
    vkpi_emit_copy(n->module, out, at);
    for (uint32_t word = 1; begin + word < out->count; word++) {
        if (vkpi_opcode_of(at) == SPV_PHI && word > 2 && word % 2 == 0)
            out->items[begin + word] = n->ids[at[word]].ends_in;
        else if (vkpi_word_is_id(vkpi_opcode_of(at), word))
            out->items[begin + word] = current_id(n, at[word]);
    }
}

/* Whether the branch only goes on to the next block, which nothing else enters. */
static bool falls_through(const inliner *n, const uint32_t *previous, const uint32_t *at) {
    return vkpi_opcode_of(at) == SPV_BRANCH && vkpi_opcode_of(previous) != SPV_LOOP_MERGE &&
           vkpi_next_instruction(at)[1] == at[1] && n->ids[at[1]].entrances == 1 &&
           vkpi_opcode_of(vkpi_next_instruction(at)) == SPV_LABEL;
}

/* These two recurse as deeply as calls nest, which vkpi_measure_code has limited. */
/* NOLINTBEGIN(misc-no-recursion) */

static uint32_t emit_blocks(inliner *n, const uint32_t *label, bool is_inlined);

static void emit_callee(inliner *n, const uint32_t *call) {
    const uint32_t *at = vkpi_next_instruction(n->ids[call[3]].function);
    for (uint32_t word = 4; word < vkpi_words_of(call); word++, at = vkpi_next_instruction(at))
        n->ids[at[2]].renamed = current_id(n, call[word]);
    for (const uint32_t *in = at; vkpi_opcode_of(in) != SPV_FUNCTION_END;
         in = vkpi_next_instruction(in)) {
        uint32_t result_word = vkpi_result_word(vkpi_opcode_of(in));
        if (result_word != 0)
            n->ids[in[result_word]].renamed = vkpi_new_id(n->module, result_word == 2 ? in[1] : 0);
    }
    n->ids[call[2]].renamed = emit_blocks(n, at, true);
}

/* Goes on in the current block. An inlined function's last block stays open, and its result is
 * returned. */
static uint32_t emit_blocks(inliner *n, const uint32_t *label, bool is_inlined) {
    for (const uint32_t *previous = label, *at = vkpi_next_instruction(label);
         vkpi_opcode_of(at) != SPV_FUNCTION_END && !n->module->failed;
         previous = at, at = vkpi_next_instruction(at)) {
        vkpi_opcode opcode = vkpi_opcode_of(at);
        n->ids[label[1]].ends_in = n->block;
        if (is_inlined && is_return(at))
            return opcode == SPV_RETURN_VALUE ? current_id(n, at[1]) : 0;
        if (falls_through(n, previous, at)) {
            label = at = vkpi_next_instruction(at);
        } else if (opcode == SPV_FUNCTION_CALL && n->ids[at[3]].can_be_inlined) {
            emit_callee(n, at);
        } else {
            emit_renamed(
                n, opcode == SPV_VARIABLE ? &n->module->sections[VKPI_FUNCTIONS] : &n->body, at);
        }
        if (opcode == SPV_FUNCTION_CALL && !n->ids[at[3]].can_be_inlined)
            keep(n, at[3]);
        if (opcode == SPV_LABEL) {
            label = at;
            n->block = current_id(n, at[1]);
        }
    }
    return 0;
}

/* NOLINTEND(misc-no-recursion) */

static void emit_function(inliner *n, const uint32_t *at) {
    vkpi_words *out = &n->module->sections[VKPI_FUNCTIONS];
    for (; vkpi_opcode_of(at) != SPV_LABEL; at = vkpi_next_instruction(at))
        vkpi_emit_copy(n->module, out, at);
    vkpi_emit_copy(n->module, out, at);
    n->block = at[1];
    n->body.count = 0;
    emit_blocks(n, at, false);
    VKPI_FOR_WORDS(in, n->body) {
        vkpi_emit_copy(n->module, out, in);
    }
    vkpi_emit_copy(n->module, out, (const uint32_t[]){1U << 16 | SPV_FUNCTION_END});
}

void vkpi_inline_calls(vkpi_module *module) {
    inliner n = {
        module, vkpi_allocate(module->host, module->ids.count * sizeof *n.ids), {0}, {0}, 0};
    module->failed = module->failed || !n.ids;
    vkpi_words functions = vkpi_take_functions(module);
    if (n.ids && functions.count > 0) {
        VKPI_FOR_WORDS(at, module->sections[VKPI_DECORATIONS]) {
            n.ids[at[1]].is_decorated = true;
        }
        for (const uint32_t *at = functions.items; at < vkpi_words_end(&functions);)
            at = survey_function(&n, at);
        keep(&n, module->entry_point);
        while (n.pending.count > 0)
            emit_function(&n, n.ids[n.pending.items[--n.pending.count]].function);
    }
    void *arrays[] = {functions.items, n.ids, n.pending.items, n.body.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        vkpi_free(module->host, arrays[i]);
}
