#include "user/macro_growth.h"

#include "base/name_table.h"
#include "glsl/scanning.h"
#include "user/tokens.h"

enum {
    MAX_DEPTH = 200,
    MAX_PARAMETERS = 64
};

typedef struct macro {
    vkpi_token definition; /* what follows its name */
    bool has_parameters;
    bool is_expanding;
} macro;

typedef struct counter {
    VKPI_ARRAY(macro) macros;
    vkpi_name_table names;          /* 1 + an index into macros */
    VKPI_ARRAY(uint64_t) arguments; /* the sizes of those of all calls under way */
    uint64_t steps;
    bool too_large;
    bool too_deep;
    bool failed;
} counter;

/* The call whose body is being counted. */
typedef struct call {
    const macro *macro;
    size_t first_argument;
    size_t argument_count;
} call;

static bool ends_line(const vkpi_token *token) {
    return token->sort == VKPI_TOKEN_END || token->starts_line;
}

/* Whether the name is a parameter of the call, and if so the size of its argument. */
static bool find_argument(const counter *c, const call *within, vkpi_string name, uint64_t *size) {
    if (!within || !within->macro->has_parameters)
        return false;
    vkpi_token token = within->macro->definition;
    for (size_t i = 0;
         i < within->argument_count && i < MAX_PARAMETERS && !vkpi_token_is(&token, ")"); i++) {
        token = vkpi_token_after(&token);
        if (vkpi_strings_equal(token.text, name)) {
            *size = c->arguments.items[within->first_argument + i];
            return true;
        }
        token = vkpi_token_after(&token);
    }
    return false;
}

static bool must_stop(const counter *c) {
    return c->too_large || c->too_deep || c->failed;
}

/* Inside a macro's body, a text ends with its line. */
static bool is_past_text(const vkpi_token *token, const call *within) {
    return within ? ends_line(token) : token->sort == VKPI_TOKEN_END;
}

/* These functions recurse to MAX_DEPTH at most. */
/* NOLINTBEGIN(misc-no-recursion) */

static uint64_t count_one(counter *c, vkpi_token *token, const call *within, uint32_t depth);

/* The token is the opening bracket, and moves past the closing one. */
static void count_arguments(counter *c, vkpi_token *token, const call *within, uint32_t depth) {
    do {
        uint64_t size = 0;
        *token = vkpi_token_after(token);
        for (int brackets = 0; !is_past_text(token, within) && !must_stop(c) &&
                               (brackets > 0 || !vkpi_string_is_one_of(token->text, ", ) "));) {
            brackets += vkpi_token_is(token, "(") - vkpi_token_is(token, ")");
            size += count_one(c, token, within, depth);
        }
        c->failed = c->failed || VKPI_PUSH(c->names.host, c->arguments, size) != VKP_OK;
    } while (vkpi_token_is(token, ",") && !must_stop(c));
    if (vkpi_token_is(token, ")"))
        *token = vkpi_token_after(token);
}

static uint64_t count_body(counter *c, macro *m, size_t first_argument, uint32_t depth) {
    call own = {m, first_argument, c->arguments.count - first_argument};
    vkpi_token token = m->definition;
    while (m->has_parameters && !ends_line(&token) && !vkpi_token_is(&token, ")")) {
        token = vkpi_token_after(&token);
        c->steps++;
    }
    uint64_t size = 0;
    m->is_expanding = true;
    while (!ends_line(&token) && !must_stop(c))
        size += count_one(c, &token, &own, depth);
    m->is_expanding = false;
    c->arguments.count = first_argument;
    return size;
}

/* Returns how many tokens this one becomes, and moves past it and any arguments. */
static uint64_t count_one(counter *c, vkpi_token *token, const call *within, uint32_t depth) {
    vkpi_string name = token->text;
    uint32_t found = token->sort == VKPI_TOKEN_NAME ? vkpi_name_table_get(&c->names, name) : 0;
    macro *m = found != 0 ? &c->macros.items[found - 1] : NULL;
    uint64_t size = 1;
    *token = vkpi_token_after(token);
    c->too_deep = c->too_deep || depth > MAX_DEPTH;
    if (!find_argument(c, within, name, &size) && m && !m->is_expanding && !must_stop(c) &&
        (!m->has_parameters || vkpi_token_is(token, "("))) {
        size_t first_argument = c->arguments.count;
        if (m->has_parameters)
            count_arguments(c, token, within, depth + 1);
        size = count_body(c, m, first_argument, depth + 1);
    }
    /* Steps count too, because macros that expand to nothing still take time. */
    c->too_large = c->too_large || size > VKPI_MAX_TOKENS || ++c->steps > 4 * VKPI_MAX_TOKENS;
    return size;
}

/* NOLINTEND(misc-no-recursion) */

/* The token is the word define, and moves to the next line. */
static void define(counter *c, vkpi_token *token) {
    vkpi_token name = vkpi_token_after(token);
    *token = vkpi_token_after(&name);
    macro m = {*token, *vkpi_string_end(name.text) == '(', false};
    c->failed = c->failed || VKPI_PUSH(c->names.host, c->macros, m) != VKP_OK;
    vkpi_name_table_put(&c->names, name.text, (uint32_t)c->macros.count);
    while (!ends_line(token))
        *token = vkpi_token_after(token);
}

vkp_result vkpi_check_macro_growth(const vkpi_host *host, const char *text) {
    counter c = {.names.host = host};
    uint64_t size = 0;
    for (vkpi_token token = vkpi_first_token(text);
         token.sort != VKPI_TOKEN_END && !must_stop(&c);) {
        bool is_directive = vkpi_token_is(&token, "#");
        size += count_one(&c, &token, NULL, 0);
        c.too_large = c.too_large || size > VKPI_MAX_TOKENS;
        if (is_directive && vkpi_token_is(&token, "define"))
            define(&c, &token);
    }
    bool failed = c.failed || c.names.failed;
    vkpi_free(host, c.macros.items);
    vkpi_free(host, c.arguments.items);
    vkpi_name_table_free(&c.names);
    if (failed)
        return VKPI_OUT_OF_MEMORY;
    VKPI_REQUIRE(!c.too_deep, VKP_ERROR_LIMIT, "its macros nest deeper than %d", MAX_DEPTH);
    VKPI_REQUIRE(!c.too_large, VKP_ERROR_LIMIT, "its macros expand past the limit of %d tokens",
                 VKPI_MAX_TOKENS);
    return VKP_OK;
}
