#include "spirv/link.h"

#include <stdio.h>

/* What the linker knows of an id of the incoming module. */
typedef struct incoming_id {
    uint32_t linked;      /* its id in the module; 0 until it is met */
    const char *name;     /* may be null */
    uint64_t decorations; /* a hash, so that types with different layouts stay apart */
    bool is_new;          /* it was added, and so needs its decorations */
} incoming_id;

typedef struct linker {
    vkpi_module *module;
    incoming_id *ids;
    vkpi_words translated;
    uint32_t entry_point;
    const vkpi_alias *alias;
    bool keeps_main;
} linker;

static vkpi_hash key_of(vkpi_opcode opcode, vkpi_string name) {
    return vkpi_hash_more((vkpi_hash){opcode, 0}, name.text, name.length);
}

uint32_t vkpi_find_function(const vkpi_module *module, const char *name) {
    return vkpi_recall(module, key_of(SPV_FUNCTION, vkpi_string_of(name)));
}

/* glslang writes a function's parameters after its name. */
static vkpi_string name_of(const linker *l, uint32_t id) {
    const char *name = l->ids[id].name ? l->ids[id].name : "";
    return (vkpi_string){name, strcspn(name, "(")};
}

/* vkprim marks all float arithmetic itself and allows no lower precision. The workgroup size is the
 * first module's, which has an execution mode for it. */
static bool is_dropped_decoration(const uint32_t *at) {
    return vkpi_opcode_of(at) == SPV_DECORATE &&
           (at[2] == SPV_DECORATION_NO_CONTRACTION || at[2] == SPV_DECORATION_RELAXED_PRECISION ||
            (at[2] == SPV_DECORATION_BUILT_IN && at[3] == SPV_BUILT_IN_WORKGROUP_SIZE));
}

static bool is_decoration(const uint32_t *at) {
    return (vkpi_opcode_of(at) == SPV_DECORATE || vkpi_opcode_of(at) == SPV_MEMBER_DECORATE) &&
           !is_dropped_decoration(at);
}

static uint32_t linked_id(linker *l, uint32_t id) {
    if (l->ids[id].linked == 0) {
        l->ids[id].linked = vkpi_new_id(l->module, 0);
        l->ids[id].is_new = true;
    }
    return l->ids[id].linked;
}

/* Returns a copy of the instruction with the module's ids, or null without memory. One word can be
 * left 0. */
static uint32_t *translate(linker *l, const uint32_t *at, uint32_t left_out) {
    l->translated.count = 0;
    vkpi_emit_copy(l->module, &l->translated, at);
    for (uint32_t word = 1; word < l->translated.count; word++) {
        if (vkpi_word_is_id(vkpi_opcode_of(at), word))
            l->translated.items[word] = word == left_out ? 0 : linked_id(l, at[word]);
    }
    return l->module->failed ? NULL : l->translated.items;
}

static void add_translated(linker *l, const uint32_t *at, vkpi_section section) {
    const uint32_t *translated = translate(l, at, 0);
    if (!translated)
        return;
    uint32_t result_word = vkpi_result_word(vkpi_opcode_of(at));
    if (section == VKPI_TYPES && result_word != 0)
        vkpi_id_info(l->module, translated[result_word])->defined_at =
            (uint32_t)l->module->sections[section].count + 1;
    if (section >= VKPI_VARIABLES && result_word == 2)
        vkpi_id_info(l->module, translated[2])->type = translated[1];
    vkpi_emit_copy(l->module, &l->module->sections[section], translated);
}

static void add_type_or_constant(linker *l, const uint32_t *at) {
    uint32_t result_word = vkpi_result_word(vkpi_opcode_of(at));
    /* A pointer that was declared ahead is in use already, so it cannot become another. */
    if (result_word == 0 || l->ids[at[result_word]].linked != 0) {
        add_translated(l, at, VKPI_TYPES);
        return;
    }
    incoming_id *id = &l->ids[at[result_word]];
    const uint32_t *translated = translate(l, at, result_word);
    size_t ids_before = l->module->ids.count;
    id->linked = translated ? vkpi_intern(l->module, translated, id->decorations) : 0;
    id->is_new = id->linked >= ids_before;
}

static uint32_t array_length(const vkpi_module *module, uint32_t pointer) {
    const uint32_t *type = vkpi_definition(module, vkpi_definition(module, pointer)[3]);
    return vkpi_opcode_of(type) == SPV_TYPE_ARRAY ? vkpi_definition(module, type[3])[3] : 0;
}

/* Modules may declare a shared array with different lengths, and get the longest. */
static void lengthen_variable(vkpi_module *module, uint32_t variable, uint32_t pointer) {
    vkpi_words *variables = &module->sections[VKPI_VARIABLES];
    for (size_t at = 0; at < variables->count; at += vkpi_words_of(&variables->items[at])) {
        uint32_t *declared = &variables->items[at];
        if (declared[2] == variable &&
            array_length(module, pointer) > array_length(module, declared[1]))
            declared[1] = vkpi_id_info(module, variable)->type = pointer;
    }
}

static void add_variable(linker *l, const uint32_t *at) {
    vkpi_string name = name_of(l, at[2]);
    bool is_shared = vkpi_string_starts_with(name, "vkp_") || vkpi_string_starts_with(name, "gl_");
    uint32_t known = is_shared ? vkpi_recall(l->module, key_of(SPV_VARIABLE, name)) : 0;
    if (known != 0) {
        l->ids[at[2]].linked = known;
        lengthen_variable(l->module, known, linked_id(l, at[1]));
        return;
    }
    add_translated(l, at, VKPI_VARIABLES);
    vkpi_give_name(l->module, linked_id(l, at[2]), name);
    if (is_shared)
        vkpi_remember(l->module, key_of(SPV_VARIABLE, name), linked_id(l, at[2]));
}

static void add_import(linker *l, const uint32_t *at) {
    vkpi_string name = vkpi_string_of((const char *)&at[2]);
    if (vkpi_string_is(name, "GLSL.std.450")) {
        l->ids[at[1]].linked = l->module->glsl_import;
        return;
    }
    vkpi_words *imports = &l->module->sections[VKPI_IMPORTS];
    size_t copy = imports->count;
    vkpi_give_name(l->module, linked_id(l, at[1]), name);
    vkpi_emit_copy(l->module, imports, at);
    if (imports->count > copy)
        imports->items[copy + 1] = linked_id(l, at[1]);
}

static void add_global(linker *l, const uint32_t *at) {
    vkpi_opcode opcode = vkpi_opcode_of(at);
    if (opcode == SPV_CAPABILITY)
        vkpi_emit_once(l->module, VKPI_CAPABILITIES, at);
    /* glslang takes the name of each import for an extension too. */
    else if (opcode == SPV_EXTENSION && strncmp((const char *)&at[1], "SPV_", 4) == 0)
        vkpi_emit_once(l->module, VKPI_EXTENSIONS, at);
    else if (opcode == SPV_EXT_INST_IMPORT)
        add_import(l, at);
    else if (opcode == SPV_ENTRY_POINT)
        l->entry_point = at[2];
    else if (opcode == SPV_EXECUTION_MODE && l->keeps_main)
        add_translated(l, at, VKPI_EXECUTION_MODES);
    else if (opcode == SPV_NAME)
        l->ids[at[1]].name = (const char *)&at[2];
    else if (is_decoration(at))
        l->ids[at[1]].decorations += vkpi_short_hash(&at[2], (vkpi_words_of(at) - 2) * sizeof *at);
    else if (opcode == SPV_VARIABLE)
        add_variable(l, at);
    else if (opcode == SPV_UNDEF || (opcode >= SPV_TYPE_VOID && opcode <= SPV_CONSTANT_NULL))
        add_type_or_constant(l, at);
}

static void name_function(linker *l, uint32_t id, vkpi_string name) {
    char aliased[64];
    vkpi_give_name(l->module, id, name);
    if (!vkpi_string_starts_with(name, "vkp_"))
        return;
    if (l->alias && vkpi_string_starts_with(name, l->alias->prefix)) {
        size_t skipped = strlen(l->alias->prefix);
        (void)snprintf(aliased, sizeof aliased, "%s%.*s", l->alias->scope,
                       (int)(name.length - skipped), name.text + skipped);
        name = vkpi_string_of(aliased);
    }
    vkpi_remember(l->module, key_of(SPV_FUNCTION, name), id);
}

static void add_functions(linker *l, const uint32_t *begin, const uint32_t *end) {
    bool skips = false;
    VKPI_FOR_INSTRUCTIONS(at, begin, end) {
        if (vkpi_opcode_of(at) == SPV_FUNCTION) {
            skips = at[2] == l->entry_point && !l->keeps_main;
            name_function(l, linked_id(l, at[2]), name_of(l, at[2]));
        }
        if (!skips)
            add_translated(l, at, VKPI_FUNCTIONS);
    }
}

void vkpi_link(vkpi_module *module, const uint32_t *words, size_t count, const vkpi_alias *alias) {
    linker l = {.module = module,
                .alias = alias,
                .ids = vkpi_allocate(module->host, words[SPV_BOUND_WORD] * sizeof *l.ids),
                .keeps_main = module->entry_point == 0};
    if (!l.ids) {
        module->failed = true;
        return;
    }
    const uint32_t *end = words + count;
    const uint32_t *functions = words + SPV_HEADER_WORDS;
    for (; vkpi_opcode_of(functions) != SPV_FUNCTION; functions = vkpi_next_instruction(functions))
        add_global(&l, functions);
    add_functions(&l, functions, end);
    VKPI_FOR_INSTRUCTIONS(at, words + SPV_HEADER_WORDS, functions) {
        if (is_decoration(at) && l.ids[at[1]].is_new)
            add_translated(&l, at, VKPI_DECORATIONS);
    }
    if (l.keeps_main)
        module->entry_point = l.ids[l.entry_point].linked;
    vkpi_free(module->host, l.ids);
    vkpi_free(module->host, l.translated.items);
}
