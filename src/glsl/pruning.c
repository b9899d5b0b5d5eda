#include "glsl/pruning.h"

#include "base/name_table.h"
#include "glsl/scanning.h"

typedef struct declaration {
    vkpi_string text;
    vkpi_string name;       /* empty if it is none of vkprim's own */
    vkpi_string first_type; /* of a function's parameters */
    bool is_kept;
} declaration;

typedef struct pruner {
    VKPI_ARRAY(declaration) declarations;
    vkpi_name_table used;
    vkpi_name_table definitions; /* how many each name has */
} pruner;

static bool is_own_name(vkpi_string word) {
    return vkpi_string_starts_with(word, "vkp") ||
           (word.text[0] == 'k' && vkpi_is_digit(word.text[1]));
}

/* The declared name is the last one outside brackets that no other name follows. */
static void note_name(declaration *d, vkpi_string word) {
    const char *next = vkpi_skip_spaces(vkpi_string_end(word));
    if (!is_own_name(word) || vkpi_is_word_character(*next))
        return;
    d->name = word;
    d->first_type = *next == '(' ? vkpi_next_word(next) : (vkpi_string){next, 0};
    if (vkpi_string_is_one_of(d->first_type, "const inout out "))
        d->first_type = vkpi_next_word(vkpi_string_end(d->first_type));
}

/* A directive or a comment is one line. Anything else ends with a semicolon or a function's body.
 */
static declaration read_declaration(const char *begin) {
    declaration d = {.text = {begin, strcspn(begin, "\n")}};
    if (*begin == '#' || *begin == '/')
        return d;
    bool is_function = false;
    bool in_initializer = false;
    const char *at = begin;
    for (int depth = 0;
         *at && !(depth == 0 && at > begin && (at[-1] == ';' || (at[-1] == '}' && is_function)));) {
        vkpi_string word = vkpi_word_at(at);
        if (depth == 0 && word.length > 0 && !in_initializer)
            note_name(&d, word);
        in_initializer = in_initializer || (depth == 0 && *at == '=');
        depth += vkpi_bracket_step(*at);
        is_function = is_function || (depth == 0 && *at == ')' && *vkpi_skip_spaces(at + 1) == '{');
        at += word.length > 0 ? word.length : 1;
    }
    d.text = vkpi_string_between(begin, at);
    return d;
}

static void note_uses(pruner *p, vkpi_string text) {
    const char *end = vkpi_string_end(text);
    for (vkpi_string word = vkpi_next_word(text.text); word.text < end;
         word = vkpi_next_word(vkpi_string_end(word)))
        vkpi_name_table_put(&p->used, word, 1);
}

static bool is_needed(const pruner *p, const declaration *d, vkpi_overloads overloads) {
    if (d->name.length == 0)
        return true;
    return vkpi_name_table_get(&p->used, d->name) != 0 &&
           (overloads == VKPI_ALL_OVERLOADS || vkpi_name_table_get(&p->definitions, d->name) == 1 ||
            vkpi_name_table_get(&p->used, d->first_type) != 0);
}

/* Declarations mostly use earlier ones, so going backwards takes few rounds. */
static void keep_needed(pruner *p, vkpi_overloads overloads) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = p->declarations.count; i-- > 0;) {
            declaration *d = &p->declarations.items[i];
            if (d->is_kept || !is_needed(p, d, overloads))
                continue;
            d->is_kept = grew = true;
            if (d->text.text[0] != '/')
                note_uses(p, d->text);
        }
    }
}

/* vkprim's own structs, and its functions of one statement, fit on a line. */
static bool is_shown_as_one_line(const declaration *d) {
    const char *first_end = memchr(d->text.text, ';', d->text.length);
    return d->name.length > 0 && first_end &&
           (vkpi_string_starts_with(d->text, "struct ") ||
            !memchr(first_end + 1, ';', (size_t)(vkpi_string_end(d->text) - first_end - 1)));
}

static void append_as_one_line(vkpi_text *out, vkpi_string text) {
    for (const char *at = text.text; at < vkpi_string_end(text); at++) {
        if (*at == '\n')
            at = vkpi_skip_spaces(at) - 1;
        vkpi_text_append(out, *at == '\n' ? " " : at, 1);
    }
}

/* Blank lines set off comments, and declarations of several lines. */
static void append_kept(vkpi_text *out, const pruner *p) {
    bool after_comment = true;
    bool after_block = false;
    for (size_t i = 0; i < p->declarations.count; i++) {
        const declaration *d = &p->declarations.items[i];
        if (!d->is_kept)
            continue;
        if (!after_comment && (after_block || d->text.text[0] == '/'))
            vkpi_text_add(out, "\n");
        after_comment = d->text.text[0] == '/';
        after_block = !is_shown_as_one_line(d) && memchr(d->text.text, '\n', d->text.length);
        if (after_block)
            vkpi_text_add_string(out, d->text);
        else
            append_as_one_line(out, d->text);
        vkpi_text_add(out, "\n");
    }
}

static vkp_result prune(pruner *p, vkpi_text *out, const char *text, size_t roots_at,
                        vkpi_overloads overloads) {
    for (const char *at = vkpi_skip_spaces(text); at < text + roots_at;) {
        declaration d = read_declaration(at);
        VKPI_TRY(VKPI_PUSH(out->host, p->declarations, d));
        if (d.name.length > 0)
            vkpi_name_table_put(&p->definitions, d.name,
                                vkpi_name_table_get(&p->definitions, d.name) + 1);
        at = vkpi_skip_spaces(vkpi_string_end(d.text));
    }
    note_uses(p, vkpi_string_of(text + roots_at));
    keep_needed(p, overloads);
    if (p->used.failed || p->definitions.failed)
        return VKPI_OUT_OF_MEMORY;
    append_kept(out, p);
    vkpi_text_print(out, "\n%s", text + roots_at);
    return vkpi_text_result(out);
}

vkp_result vkpi_append_pruned(vkpi_text *out, const char *text, size_t roots_at,
                              vkpi_overloads overloads) {
    pruner p = {.used.host = out->host, .definitions.host = out->host};
    vkp_result result = prune(&p, out, text, roots_at, overloads);
    vkpi_free(out->host, p.declarations.items);
    vkpi_name_table_free(&p.used);
    vkpi_name_table_free(&p.definitions);
    return result;
}
