#include "spirv/module.h"

#include "base/numbers.h"

enum {
    FIRST_KNOWN_CAPACITY = 1024,
    EXECUTION_MODEL_COMPUTE = 5,
    ADDRESSING_LOGICAL = 0,
    ADDRESSING_PHYSICAL_BUFFERS = 5348,
    CAPABILITY_PHYSICAL_BUFFERS = 5347,
    MEMORY_MODEL_GLSL = 1
};

void vkpi_module_init(vkpi_module *module, const vkpi_host *host) {
    *module = (vkpi_module){.host = host, .names.host = host};
    vkpi_new_id(module, 0);
    module->glsl_import = vkpi_new_id(module, 0);
}

void vkpi_module_free(vkpi_module *module) {
    for (int section = 0; section < VKPI_SECTION_COUNT; section++)
        vkpi_free(module->host, module->sections[section].items);
    vkpi_free(module->host, module->ids.items);
    vkpi_free(module->host, module->known.items);
    vkpi_text_free(&module->names);
}

void vkpi_emit_words(vkpi_module *module, vkpi_words *out, vkpi_opcode opcode,
                     const uint32_t *operands, uint32_t count) {
    if (VKPI_RESERVE(module->host, *out, out->count + 1 + count) != VKP_OK) {
        module->failed = true;
        return;
    }
    out->items[out->count] = (count + 1) << 16 | opcode;
    memcpy(out->items + out->count + 1, operands, count * sizeof *operands);
    out->count += 1 + count;
}

static bool has_instruction(const vkpi_words *section, const uint32_t *instruction) {
    VKPI_FOR_WORDS(at, *section) {
        if (*at == *instruction && memcmp(at, instruction, vkpi_words_of(at) * sizeof *at) == 0)
            return true;
    }
    return false;
}

void vkpi_emit_once(vkpi_module *module, vkpi_section section, const uint32_t *instruction) {
    if (!has_instruction(&module->sections[section], instruction))
        vkpi_emit_copy(module, &module->sections[section], instruction);
}

vkpi_words vkpi_take_functions(vkpi_module *module) {
    vkpi_words functions = module->sections[VKPI_FUNCTIONS];
    module->sections[VKPI_FUNCTIONS] = (vkpi_words){0};
    /* After a failure they may be incomplete, and no pass should have to cope with that. */
    if (module->failed)
        functions.count = 0;
    return functions;
}

uint32_t vkpi_new_id(vkpi_module *module, uint32_t type) {
    if (VKPI_PUSH(module->host, module->ids, ((vkpi_id){.type = type})) == VKP_OK)
        return (uint32_t)module->ids.count - 1;
    module->failed = true;
    return 0;
}

vkpi_id *vkpi_id_info(const vkpi_module *module, uint32_t id) {
    static VKPI_THREAD_LOCAL vkpi_id nothing;
    if (id != 0 && id < module->ids.count)
        return &module->ids.items[id];
    nothing = (vkpi_id){0};
    return &nothing;
}

const uint32_t *vkpi_definition(const vkpi_module *module, uint32_t id) {
    static const uint32_t nothing[4];
    uint32_t at = vkpi_id_info(module, id)->defined_at;
    return at != 0 && !module->failed ? module->sections[VKPI_TYPES].items + at - 1 : nothing;
}

const char *vkpi_name_of(const vkpi_module *module, uint32_t id) {
    uint32_t at = vkpi_id_info(module, id)->name_at;
    return at != 0 && !module->failed ? module->names.items + at - 1 : "";
}

void vkpi_give_name(vkpi_module *module, uint32_t id, vkpi_string name) {
    vkpi_id_info(module, id)->name_at = (uint32_t)module->names.count + 1;
    vkpi_text_add_string(&module->names, name);
    vkpi_text_append(&module->names, "", 1);
    module->failed = module->failed || module->names.failed;
}

static vkpi_known_id *slot_for(vkpi_known_id *slots, size_t capacity, vkpi_hash key) {
    for (size_t i = (size_t)key.low;; i++) {
        vkpi_known_id *slot = &slots[i & (capacity - 1)];
        if (slot->id == 0 || vkpi_hash_compare(slot->key, key) == 0)
            return slot;
    }
}

uint32_t vkpi_recall(const vkpi_module *module, vkpi_hash key) {
    return module->known.count > 0 ? slot_for(module->known.items, module->known.capacity, key)->id
                                   : 0;
}

void vkpi_remember(vkpi_module *module, vkpi_hash key, uint32_t id) {
    if (2 * module->known.count >= module->known.capacity) {
        size_t capacity = (size_t)vkpi_max(4 * module->known.capacity, FIRST_KNOWN_CAPACITY);
        vkpi_known_id *slots = vkpi_allocate(module->host, capacity * sizeof *slots);
        if (!slots) {
            module->failed = true;
            return;
        }
        for (size_t i = 0; i < module->known.capacity; i++) {
            if (module->known.items[i].id != 0)
                *slot_for(slots, capacity, module->known.items[i].key) = module->known.items[i];
        }
        vkpi_free(module->host, module->known.items);
        module->known.items = slots;
        module->known.capacity = capacity;
    }
    module->known.count++;
    *slot_for(module->known.items, module->known.capacity, key) = (vkpi_known_id){key, id};
}

uint32_t vkpi_intern(vkpi_module *module, const uint32_t *instruction, uint64_t decorations) {
    vkpi_hash key = vkpi_hash_of(instruction, vkpi_words_of(instruction) * sizeof *instruction);
    key.high ^= decorations;
    uint32_t id = vkpi_recall(module, key);
    if (id != 0)
        return id;
    uint32_t result_word = vkpi_result_word(vkpi_opcode_of(instruction));
    vkpi_words *types = &module->sections[VKPI_TYPES];
    size_t at = types->count;
    id = vkpi_new_id(module, result_word == 2 ? instruction[1] : 0);
    vkpi_emit_copy(module, types, instruction);
    if (module->failed)
        return 0;
    types->items[at + result_word] = id;
    vkpi_id_info(module, id)->defined_at = (uint32_t)at + 1;
    vkpi_remember(module, key, id);
    return id;
}

uint32_t vkpi_type_id(vkpi_module *module, vkp_type scalar) {
    uint32_t width = 8 * vkp_type_size(scalar);
    const uint32_t real[] = {3U << 16 | SPV_TYPE_FLOAT, 0, width};
    const uint32_t whole[] = {4U << 16 | SPV_TYPE_INT, 0, width, vkp_type_is_signed(scalar)};
    return vkpi_intern(module, vkp_type_is_float(scalar) ? real : whole, 0);
}

uint32_t vkpi_bool_type_id(vkpi_module *module) {
    return vkpi_intern(module, (const uint32_t[]){2U << 16 | SPV_TYPE_BOOL, 0}, 0);
}

uint32_t vkpi_constant_id(vkpi_module *module, uint32_t type, uint32_t value) {
    return vkpi_intern(module, (const uint32_t[]){4U << 16 | SPV_CONSTANT, type, 0, value}, 0);
}

vkp_type vkpi_type_from_id(const vkpi_module *module, uint32_t type) {
    const uint32_t *at = vkpi_definition(module, type);
    uint32_t components = 1;
    if (vkpi_opcode_of(at) == SPV_TYPE_VECTOR) {
        components = at[3];
        at = vkpi_definition(module, at[2]);
    }
    if (vkpi_opcode_of(at) == SPV_TYPE_FLOAT)
        return VKP_VECTOR(VKP_F16 + vkpi_log2(at[2] / 16), components);
    if (vkpi_opcode_of(at) == SPV_TYPE_INT)
        return VKP_VECTOR(VKP_U8 + 2 * vkpi_log2(at[2] / 8) - at[3], components);
    return 0;
}

static void write_word(vkpi_text *out, uint32_t word) {
    vkpi_text_append(out, &word, sizeof word);
}

/* An instruction whose operands are some words, a string, and then `more` words from the caller. */
static void write_with_string(vkpi_text *out, vkpi_opcode opcode, const uint32_t *before,
                              uint32_t count, const char *string, uint32_t more) {
    size_t length = strlen(string);
    write_word(out, (1 + count + (uint32_t)length / 4 + 1 + more) << 16 | opcode);
    vkpi_text_append(out, before, count * sizeof *before);
    vkpi_text_append(out, string, length);
    vkpi_text_append(out, "\0\0\0", 4 - length % 4);
}

static void write_sections(const vkpi_module *module, vkpi_text *out, vkpi_section first,
                           vkpi_section last) {
    for (vkpi_section section = first; section <= last; section++)
        vkpi_text_append(out, module->sections[section].items,
                         module->sections[section].count * sizeof(uint32_t));
}

static void write_entry_point(const vkpi_module *module, vkpi_text *out) {
    const uint32_t physical[] = {2U << 16 | SPV_CAPABILITY, CAPABILITY_PHYSICAL_BUFFERS};
    const uint32_t memory_model[] = {3U << 16 | SPV_MEMORY_MODEL,
                                     has_instruction(&module->sections[VKPI_CAPABILITIES], physical)
                                         ? ADDRESSING_PHYSICAL_BUFFERS
                                         : ADDRESSING_LOGICAL,
                                     MEMORY_MODEL_GLSL};
    vkpi_text_append(out, memory_model, sizeof memory_model);
    uint32_t variables = 0;
    VKPI_FOR_WORDS(at, module->sections[VKPI_VARIABLES]) {
        variables++;
    }
    write_with_string(out, SPV_ENTRY_POINT,
                      (const uint32_t[]){EXECUTION_MODEL_COMPUTE, module->entry_point}, 2, "main",
                      variables);
    VKPI_FOR_WORDS(at, module->sections[VKPI_VARIABLES]) {
        write_word(out, at[2]);
    }
}

static void write_names(const vkpi_module *module, vkpi_text *out, vkpi_section section,
                        vkpi_opcode opcode) {
    VKPI_FOR_WORDS(at, module->sections[section]) {
        if (vkpi_opcode_of(at) == opcode)
            write_with_string(out, SPV_NAME, &at[2], 1, vkpi_name_of(module, at[2]), 0);
    }
}

vkp_result vkpi_module_write(const vkpi_module *module, vkpi_text *out) {
    if (module->failed)
        return VKPI_OUT_OF_MEMORY;
    const uint32_t header[SPV_HEADER_WORDS] = {SPV_MAGIC, SPV_VERSION_1_5, 0,
                                               (uint32_t)module->ids.count, 0};
    vkpi_text_append(out, header, sizeof header);
    write_sections(module, out, VKPI_CAPABILITIES, VKPI_IMPORTS);
    write_with_string(out, SPV_EXT_INST_IMPORT, &module->glsl_import, 1, "GLSL.std.450", 0);
    write_entry_point(module, out);
    write_sections(module, out, VKPI_EXECUTION_MODES, VKPI_EXECUTION_MODES);
    write_names(module, out, VKPI_VARIABLES, SPV_VARIABLE);
    write_names(module, out, VKPI_FUNCTIONS, SPV_FUNCTION);
    write_sections(module, out, VKPI_DECORATIONS, VKPI_FUNCTIONS);
    return vkpi_text_result(out);
}
