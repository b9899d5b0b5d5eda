#include "glsl/macros.h"

#include "base/numbers.h"
#include "glsl/scanning.h"

#include <stdlib.h>

enum {
    MAX_PARAMETERS = 8
};

static vkpi_string name_of(const vkpi_macros *macros, size_t index) {
    vkpi_macro macro = macros->list.items[index];
    return (vkpi_string){macros->definitions.items + macro.at, macro.name_length};
}

/* The macro's index, or the number of macros. */
static size_t find(const vkpi_macros *macros, vkpi_string name) {
    size_t i = 0;
    while (i < macros->list.count && !vkpi_strings_equal(name_of(macros, i), name))
        i++;
    return i;
}

bool vkpi_macro_is_defined(const vkpi_macros *macros, vkpi_string name) {
    return find(macros, name) < macros->list.count;
}

vkp_result vkpi_define_macro(vkpi_macros *macros, vkpi_string definition) {
    vkpi_string name = vkpi_word_at(definition.text);
    VKPI_REQUIRE(!vkpi_macro_is_defined(macros, name), VKP_ERROR_COMPILE, "%.*s is defined twice",
                 VKPI_STRING_ARGUMENTS(name));
    vkpi_macro macro = {macros->definitions.count, name.length};
    vkpi_text_add_string(&macros->definitions, definition);
    vkpi_text_append(&macros->definitions, "", 1);
    VKPI_TRY(vkpi_text_result(&macros->definitions));
    return VKPI_PUSH(macros->definitions.host, macros->list, macro);
}

void vkpi_undefine_macro(vkpi_macros *macros, vkpi_string name) {
    size_t i = find(macros, name);
    if (i < macros->list.count)
        macros->list.items[i] = macros->list.items[--macros->list.count];
}

void vkpi_undefine_macros_with_prefix(vkpi_macros *macros, const char *prefix) {
    for (size_t i = macros->list.count; i-- > 0;) {
        if (vkpi_string_starts_with(name_of(macros, i), prefix))
            macros->list.items[i] = macros->list.items[--macros->list.count];
    }
}

void vkpi_macros_free(vkpi_macros *macros) {
    vkpi_free(macros->definitions.host, macros->list.items);
    vkpi_text_free(&macros->definitions);
    vkpi_text_free(&macros->work);
}

/* Splits the list that starts at an opening bracket. Returns what follows its closing one. */
static const char *split_list(const char *at, vkpi_string items[MAX_PARAMETERS]) {
    for (uint32_t i = 0; i < MAX_PARAMETERS && *at && *at != ')'; i++) {
        const char *begin = at = vkpi_skip_spaces(at + 1);
        for (int depth = 0; *at && (depth > 0 || (*at != ',' && *at != ')')); at++)
            depth += vkpi_bracket_step(*at);
        items[i] = vkpi_string_between(begin, at);
    }
    return *at ? at + 1 : at;
}

/* Appends the macro's body for the use that ends at *after, which moves past any arguments. */
static void append_replacement(vkpi_text *out, const char *definition, const char **after) {
    vkpi_string parameters[MAX_PARAMETERS] = {{0}};
    vkpi_string arguments[MAX_PARAMETERS] = {{0}};
    if (*definition == '(') {
        definition = split_list(definition, parameters);
        *after = split_list(*after, arguments);
    }
    for (const char *at = vkpi_skip_spaces(definition); *at;) {
        vkpi_string word = vkpi_next_word(at);
        vkpi_text_add_string(out, vkpi_string_between(at, word.text));
        at = vkpi_string_end(word);
        uint32_t i = 0;
        while (i < MAX_PARAMETERS && !(word.length > 0 && vkpi_strings_equal(parameters[i], word)))
            i++;
        vkpi_text_add_string(out, i < MAX_PARAMETERS ? arguments[i] : word);
    }
}

static void replace(vkpi_text *text, size_t at, size_t length, vkpi_string replacement) {
    size_t rest = text->count - at - length;
    if (!vkpi_text_extend(text, replacement.length))
        return;
    memmove(text->items + at + replacement.length, text->items + at + length, rest + 1);
    memcpy(text->items + at, replacement.text, replacement.length);
    text->count -= length;
}

vkp_result vkpi_expand_macros(vkpi_macros *macros, vkpi_text *text) {
    for (size_t at = 0; at < text->count && !text->failed;) {
        vkpi_string word = vkpi_next_word(text->items + at);
        const char *after = vkpi_string_end(word);
        size_t macro = find(macros, word);
        const char *definition =
            macro < macros->list.count ? vkpi_string_end(name_of(macros, macro)) : NULL;
        if (!definition || (*definition == '(' && *after != '(')) {
            at = (size_t)(after - text->items);
            continue;
        }
        vkpi_text_clear(&macros->work);
        append_replacement(&macros->work, definition, &after);
        VKPI_TRY(vkpi_text_result(&macros->work));
        at = (size_t)(word.text - text->items);
        replace(text, at, (size_t)(after - word.text),
                (vkpi_string){vkpi_text_chars(&macros->work), macros->work.count});
    }
    for (const char *paste; !text->failed && (paste = strstr(vkpi_text_chars(text), "##"));)
        replace(text, (size_t)(paste - text->items), 2, vkpi_string_of(""));
    return vkpi_text_result(text);
}

typedef enum operation {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    GREATER,
    PLUS,
    MINUS,
    TIMES,
    OPERATION_COUNT
} operation;

static const struct {
    const char *symbol;
    int precedence;
} OPERATIONS[OPERATION_COUNT] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4},
                                 {"<", 4},  {">", 4},  {"+", 5},  {"-", 5},  {"*", 6}};

enum {
    UNARY_PRECEDENCE = 7
};

static int64_t apply(operation op, int64_t a, int64_t b) {
    const int64_t results[OPERATION_COUNT] = {a || b, a && b,    a == b, a != b, a <= b,
                                              a >= b, a<b, a> b, a + b,  a - b,  a * b};
    return results[op];
}

/* Reads operations of at least that precedence. It stops at a name, so that a misspelt one fails.
 */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as a template's condition nests */
static int64_t evaluate(const char **at, int least_precedence) {
    int64_t value;
    *at = vkpi_skip_spaces(*at);
    if (**at == '!' || **at == '(') {
        bool negates = *(*at)++ == '!';
        value = negates ? !evaluate(at, UNARY_PRECEDENCE) : evaluate(at, 0);
        *at += !negates && **at == ')' ? 1 : 0;
    } else {
        char *end;
        value = strtoll(*at, &end, 0);
        *at = end;
    }
    for (operation op = OR; op < OPERATION_COUNT;) {
        *at = vkpi_skip_spaces(*at);
        size_t length = strlen(OPERATIONS[op].symbol);
        if (strncmp(*at, OPERATIONS[op].symbol, length) != 0) {
            op++;
        } else if (OPERATIONS[op].precedence < least_precedence) {
            break;
        } else {
            *at += length;
            value = apply(op, value, evaluate(at, OPERATIONS[op].precedence + 1));
            op = OR;
        }
    }
    return value;
}

vkp_result vkpi_evaluate_condition(vkpi_macros *macros, vkpi_text *condition, bool *holds) {
    static const char defined[] = "defined(";
    for (const char *at;
         !condition->failed && (at = strstr(vkpi_text_chars(condition), defined));) {
        vkpi_string name = vkpi_word_at(at + strlen(defined));
        replace(condition, (size_t)(at - condition->items), strlen(defined) + name.length + 1,
                vkpi_string_of(vkpi_macro_is_defined(macros, name) ? "1" : "0"));
    }
    VKPI_TRY(vkpi_expand_macros(macros, condition));
    const char *at = vkpi_text_chars(condition);
    *holds = evaluate(&at, 0) != 0;
    VKPI_REQUIRE(*at == '\0', VKP_ERROR_COMPILE, "a condition cannot be read from \"%s\" on", at);
    return VKP_OK;
}
