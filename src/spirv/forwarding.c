#include "spirv/flattening.h"

typedef struct value {
    uint32_t replacement;
    bool is_local; /* a variable of a function that is only loaded and stored as a whole */
    bool is_loaded;
    uint32_t stores;
    uint32_t contents; /* what it is known to hold, within that block */
    uint32_t block;
} value;

typedef struct forwarder {
    vkpi_module *module;
    value *values;
    size_t value_count; /* the constants that this pass adds come after them */
    uint32_t block;
} forwarder;

static void find_locals(forwarder *f, const vkpi_words *functions) {
    VKPI_FOR_WORDS(at, *functions) {
        vkpi_opcode opcode = vkpi_opcode_of(at);
        for (uint32_t word = 1; word < vkpi_words_of(at); word++) {
            bool is_access =
                (opcode == SPV_LOAD && word == 3) || (opcode == SPV_STORE && word == 1);
            if (vkpi_word_is_id(opcode, word) && !is_access)
                f->values[at[word]].is_local = false;
        }
        if (opcode == SPV_VARIABLE)
            f->values[at[2]].is_local = vkpi_words_of(at) == 4;
        if (opcode == SPV_STORE)
            f->values[at[1]].stores++;
    }
    VKPI_FOR_WORDS(at, f->module->sections[VKPI_DECORATIONS]) {
        f->values[at[1]].is_local = false;
    }
}

static uint32_t current_id(const forwarder *f, uint32_t id) {
    return id < f->value_count && f->values[id].replacement != 0 ? f->values[id].replacement : id;
}

static bool is_word_constant(const forwarder *f, uint32_t id, uint32_t *word) {
    const uint32_t *definition = vkpi_definition(f->module, current_id(f, id));
    bool is_word = vkpi_opcode_of(definition) == SPV_CONSTANT &&
                   vkp_type_size(vkpi_type_from_id(f->module, definition[1])) == 4;
    *word = is_word ? definition[3] : 0;
    return is_word;
}

/* The constant that the instruction computes, or 0. */
static uint32_t fold(const forwarder *f, const uint32_t *at) {
    vkpi_opcode opcode = vkpi_opcode_of(at);
    uint32_t a;
    uint32_t b;
    bool may_fold = opcode == SPV_I_ADD || opcode == SPV_I_SUB || opcode == SPV_I_MUL ||
                    opcode == SPV_U_DIV || opcode == SPV_U_MOD;
    if (!may_fold || !is_word_constant(f, at[3], &a) || !is_word_constant(f, at[4], &b))
        return 0;
    if (opcode == SPV_U_DIV || opcode == SPV_U_MOD)
        return b == 0 ? 0 : vkpi_constant_id(f->module, at[1], opcode == SPV_U_DIV ? a / b : a % b);
    if (opcode == SPV_I_MUL)
        return vkpi_constant_id(f->module, at[1], a * b);
    return vkpi_constant_id(f->module, at[1], opcode == SPV_I_ADD ? a + b : a - b);
}

/* What the load is known to give, or 0. A variable's only constant holds in every block. */
static uint32_t forward_load(forwarder *f, const uint32_t *at) {
    value *variable = &f->values[at[3]];
    bool is_constant = variable->stores == 1 &&
                       vkpi_opcode_of(vkpi_definition(f->module, variable->contents)) != 0;
    if (variable->is_local && (variable->block == f->block || is_constant))
        return variable->contents;
    variable->is_loaded = true;
    variable->contents = at[2];
    variable->block = f->block;
    return 0;
}

static void forward(forwarder *f, const uint32_t *at) {
    vkpi_opcode opcode = vkpi_opcode_of(at);
    if (opcode == SPV_LABEL)
        f->block = at[1];
    if (opcode == SPV_STORE) {
        f->values[at[1]].contents = current_id(f, at[2]);
        f->values[at[1]].block = f->block;
    }
    uint32_t replacement = opcode == SPV_LOAD ? forward_load(f, at) : fold(f, at);
    if (replacement != 0)
        f->values[at[2]].replacement = replacement;
}

static bool is_needless(const forwarder *f, const uint32_t *at) {
    vkpi_opcode opcode = vkpi_opcode_of(at);
    if (opcode != SPV_STORE && vkpi_result_word(opcode) != 2)
        return false;
    const value *v = &f->values[at[opcode == SPV_STORE ? 1 : 2]];
    return v->replacement != 0 || (v->is_local && !v->is_loaded);
}

static void emit_current(const forwarder *f, const uint32_t *at) {
    vkpi_words *out = &f->module->sections[VKPI_FUNCTIONS];
    size_t begin = out->count;
    vkpi_emit_copy(f->module, out, at);
    for (uint32_t word = 1; begin + word < out->count; word++) {
        if (vkpi_word_is_id(vkpi_opcode_of(at), word))
            out->items[begin + word] = current_id(f, at[word]);
    }
}

void vkpi_forward_values(vkpi_module *module) {
    forwarder f = {module, vkpi_allocate(module->host, module->ids.count * sizeof *f.values),
                   module->ids.count, 0};
    module->failed = module->failed || !f.values;
    vkpi_words functions = vkpi_take_functions(module);
    if (f.values && functions.count > 0) {
        find_locals(&f, &functions);
        VKPI_FOR_WORDS(at, functions) {
            forward(&f, at);
        }
        VKPI_FOR_WORDS(at, functions) {
            if (!is_needless(&f, at))
                emit_current(&f, at);
        }
    }
    vkpi_free(module->host, functions.items);
    vkpi_free(module->host, f.values);
}
