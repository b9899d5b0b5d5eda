#include "glsl/kinds.h"

#include "base/types.h"
#include "glsl/user_text.h"

enum {
    MAX_USER_TEXT = 1 << 20
};

#define GENERATED_CODE_FOLLOWS "#line 1 \"k" VKPI_KIND_MARK " generated code\"\n"

_Static_assert(offsetof(vkpi_kind, text) == offsetof(vkpi_kind, needs) + sizeof(vkpi_kind_needs),
               "needs and text are hashed as one");

typedef struct generator {
    const vkpi_recipe *recipe;
    vkpi_user_scope scope;
    vkpi_text text;
    vkpi_text reader;
} generator;

uint32_t vkpi_recipe_string(vkpi_recipe *recipe, const char *string) {
    uint32_t offset = (uint32_t)recipe->strings.count;
    vkpi_text_append(&recipe->strings, string, strnlen(string, MAX_USER_TEXT + 1));
    vkpi_text_append(&recipe->strings, "", 1);
    return offset;
}

static void append_glsl(vkpi_text *out, const char *text, size_t length) {
    uint64_t included = UINT64_MAX; /* guarded files belong to the program */
    vkpi_append_template(out, text, length, &included);
}

static vkp_result append_string(generator *g, vkpi_text *out, char letter, const char *string,
                                const vkpi_line *line) {
    const char *label = line->name;
    switch (letter) {
    case 's':
        vkpi_text_add(out, string);
        return VKP_OK;
    case 'v':
    case 'w':
        return vkpi_append_user_name(out, &g->scope, string, letter == 'w');
    case 'e':
        return vkpi_append_user_text(
            out, &g->scope, string,
            line->arguments[3] ? VKPI_USER_WIDE_EXPRESSION : VKPI_USER_EXPRESSION, label);
    default:
        return vkpi_append_user_text(out, &g->scope, string,
                                     letter == 'b' ? VKPI_USER_STATEMENTS : VKPI_USER_DECLARATIONS,
                                     label);
    }
}

static vkp_result append_line(generator *g, const vkpi_line *line) {
    vkpi_text *out = &g->text;
    bool has_user_text = false;
    for (const char *at = line->format; *at;) {
        size_t plain = strcspn(at, "$\f");
        append_glsl(out, at, plain);
        at += plain;
        if (*at == '\f') {
            out = &g->reader;
            at++;
        } else if (*at == '$' && at[1] == 'n') {
            append_glsl(out, line->name, strlen(line->name));
            at += 2;
        } else if (*at == '$') {
            uint32_t argument = line->arguments[at[2] - '0'];
            if (at[1] == 'u')
                vkpi_text_print(out, "%u", argument);
            else if (at[1] == 't')
                vkpi_text_add(out, vkpi_type_glsl(argument));
            else
                VKPI_TRY(append_string(g, out, at[1], g->recipe->strings.items + argument, line));
            has_user_text = has_user_text || strchr("ebh", at[1]);
            at += 3;
        }
    }
    if (has_user_text)
        vkpi_text_add(&g->text, GENERATED_CODE_FOLLOWS);
    return VKP_OK;
}

static vkp_result generate(generator *g, size_t line_count) {
    VKPI_TRY(vkpi_declare_parameters(&g->scope));
    vkpi_text_add(&g->text, GENERATED_CODE_FOLLOWS);
    vkpi_text_add(&g->reader, "\nvoid k" VKPI_KIND_MARK "_read_arguments(uint64_t at) {\n");
    for (size_t i = 0; i < line_count; i++) {
        vkpi_line line;
        memcpy(&line, g->recipe->lines.items + i * sizeof line, sizeof line);
        VKPI_TRY(append_line(g, &line));
    }
    VKPI_TRY(vkpi_text_result(&g->reader));
    vkpi_text_print(&g->text, "%s}\n", g->reader.items);
    return vkpi_text_result(&g->text);
}

static vkp_result register_kind(const generator *g, vkpi_hash hash, vkpi_registry *kinds,
                                const vkpi_kind **found) {
    vkpi_kind *kind = vkpi_allocate(kinds->host, sizeof *kind + g->text.count + 1);
    if (!kind)
        return VKPI_OUT_OF_MEMORY;
    kind->recipe_hash = hash;
    kind->needs = g->recipe->needs;
    memcpy(kind->text, g->text.items, g->text.count);
    kind->text_hash = vkpi_hash_of((const char *)kind + offsetof(vkpi_kind, needs),
                                   sizeof kind->needs + g->text.count);
    *found = vkpi_registry_add(kinds, &kind->recipe_hash);
    if (*found != kind)
        vkpi_free(kinds->host, kind);
    return *found ? VKP_OK : VKPI_OUT_OF_MEMORY;
}

vkp_result vkpi_recipe_finish(vkpi_recipe *recipe, vkpi_registry *kinds, const vkpi_kind **kind) {
    VKPI_REQUIRE(recipe->strings.count <= MAX_USER_TEXT, VKP_ERROR_LIMIT,
                 "its GLSL passes the limit of %d bytes", MAX_USER_TEXT);
    size_t line_count = recipe->lines.count / sizeof(vkpi_line);
    vkpi_text_append(&recipe->lines, &recipe->needs, sizeof recipe->needs);
    vkpi_text_append(&recipe->lines, recipe->strings.items, recipe->strings.count);
    VKPI_TRY(vkpi_text_result(&recipe->lines));
    VKPI_TRY(vkpi_text_result(&recipe->strings));
    vkpi_hash hash = vkpi_hash_of(recipe->lines.items, recipe->lines.count);
    *kind = vkpi_registry_find(kinds, hash);
    if (*kind)
        return VKP_OK;

    const vkpi_host *host = kinds->host;
    generator g = {recipe, {.host = host}, {.host = host}, {.host = host}};
    vkp_result result = generate(&g, line_count);
    if (result == VKP_OK)
        result = register_kind(&g, hash, kinds, kind);
    vkpi_free(host, g.scope.names.items);
    vkpi_text_free(&g.text);
    vkpi_text_free(&g.reader);
    return result;
}
