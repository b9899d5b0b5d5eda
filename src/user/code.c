#include "user/code.h"

#include "glsl/scanning.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_NAME_LENGTH = 255
};

const char *vkpi_text_label(vkpi_text_role role) {
    static const char *const labels[VKPI_TEXT_ROLES] = {
        "helpers", "map", "where", "index", "identity", "combine", "step", "finish", "body"};
    return labels[role];
}

void vkpi_clear_code(vkpi_code_draft *draft) {
    memset(&draft->form, 0, offsetof(vkpi_code_form, symbols));
    vkpi_text_clear(&draft->strings);
}

/* Each string follows a null byte, so no offset is 0. */
static uint32_t add_string(vkpi_code_draft *draft, const char *string) {
    vkpi_text_append(&draft->strings, "", 1);
    uint32_t offset = (uint32_t)draft->strings.count;
    vkpi_text_append(&draft->strings, string, vkpi_length_up_to(string, VKPI_MAX_TEXT_SIZE + 1));
    return offset;
}

void vkpi_add_text(vkpi_code_draft *draft, vkpi_text_role role, const char *text) {
    if (text)
        draft->form.text_at[role] = add_string(draft, text);
}

vkp_result vkpi_add_symbol(vkpi_code_draft *draft, vkpi_symbol_sort sort, const char *name,
                           vkp_type type, const char *taken) {
    vkpi_string word = vkpi_word_at(name);
    VKPI_REQUIRE(word.length > 0 && word.length <= MAX_NAME_LENGTH && name[word.length] == '\0' &&
                     !vkpi_is_digit(name[0]),
                 VKP_ERROR_ARGUMENT, "the name \"%s\" is not a GLSL identifier", name);
    VKPI_REQUIRE(!vkpi_string_starts_with(word, "gl_") && !vkpi_string_starts_with(word, "vkp_") &&
                     !vkpi_string_starts_with(word, "VKP_"),
                 VKP_ERROR_ARGUMENT, "the name \"%s\" starts with the reserved gl_ or vkp_", name);
    VKPI_REQUIRE(!vkpi_string_is_one_of(word, taken), VKP_ERROR_ARGUMENT,
                 "the name \"%s\" is taken here, as are all of: %s", name, taken);
    VKPI_TRY(vkpi_text_result(&draft->strings));
    VKPI_FOR_SYMBOLS(other, &draft->form) {
        bool same_scope = (other->sort == VKPI_FIELD_SYMBOL) == (sort == VKPI_FIELD_SYMBOL);
        VKPI_REQUIRE(!same_scope || strcmp(draft->strings.items + other->name_at, name) != 0,
                     VKP_ERROR_ARGUMENT, "the name \"%s\" is used twice", name);
    }
    draft->form.symbols[draft->form.symbol_count++] =
        (vkpi_symbol){sort, type, add_string(draft, name)};
    return VKP_OK;
}

/* These answers err towards yes, as a comment counts too. */
static void note_what_it_mentions(vkpi_code *code) {
    for (vkpi_text_role role = 0; role < VKPI_TEXT_ROLES; role++) {
        const char *text = vkpi_code_text(code, role);
        if (!text)
            continue;
        code->has_indices = code->has_indices || strchr(text, '[');
        code->has_divisions = code->has_divisions || strchr(text, '/');
        for (vkpi_string word = vkpi_next_word(text); word.length > 0;
             word = vkpi_next_word(vkpi_string_end(word)))
            code->has_loops = code->has_loops || vkpi_string_is_one_of(word, "for while ");
    }
}

static vkp_result register_code(const vkpi_code_draft *draft, size_t form_size, vkpi_hash hash,
                                vkpi_registry *codes, const vkpi_code **found) {
    vkpi_code *code = vkpi_allocate(codes->host, sizeof *code + draft->strings.count + 1);
    if (!code)
        return VKPI_OUT_OF_MEMORY;
    code->hash = hash;
    (void)snprintf(code->prefix, sizeof code->prefix, "vkp_%016" PRIx64 "_", hash.low);
    memcpy(&code->form, &draft->form, form_size);
    memcpy(code->strings, draft->strings.items, draft->strings.count);
    note_what_it_mentions(code);
    code->walks = vkpi_find_walks(code);
    *found = vkpi_registry_adopt(codes, &code->hash);
    return *found ? VKP_OK : VKPI_OUT_OF_MEMORY;
}

vkp_result vkpi_finish_code(const vkpi_code_draft *draft, vkpi_registry *codes,
                            const vkpi_code **code) {
    static const uint32_t no_texts[VKPI_TEXT_ROLES];
    *code = NULL;
    VKPI_TRY(vkpi_text_result(&draft->strings));
    if (memcmp(draft->form.text_at, no_texts, sizeof no_texts) == 0)
        return VKP_OK;
    VKPI_REQUIRE(draft->strings.count <= VKPI_MAX_TEXT_SIZE, VKP_ERROR_LIMIT,
                 "its GLSL passes the limit of %d bytes", VKPI_MAX_TEXT_SIZE);
    size_t form_size =
        offsetof(vkpi_code_form, symbols) + draft->form.symbol_count * sizeof(vkpi_symbol);
    vkpi_hash hash = vkpi_hash_more(vkpi_hash_of(&draft->form, form_size), draft->strings.items,
                                    draft->strings.count);
    *code = vkpi_registry_find(codes, hash);
    return *code ? VKP_OK : register_code(draft, form_size, hash, codes, code);
}
