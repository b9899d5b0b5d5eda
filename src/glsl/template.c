#include "glsl/template.h"

#include "glsl/files.h"
#include "glsl/macros.h"
#include "glsl/placeholders.h"
#include "glsl/scanning.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct expander {
    const vkpi_input *inputs;
    vkpi_macros macros;
    vkpi_text pending; /* lines whose macros are not yet expanded */
    vkpi_text operand; /* of the current directive */
    vkpi_text out;
    size_t roots_at;
    char scope[24]; /* what stands for the k of a k_ name */
} expander;

typedef struct cursor {
    const char *name;
    const char *at;
    vkpi_bindings bindings;
} cursor;

typedef struct line {
    vkpi_string text;      /* without a comment or the newline */
    vkpi_string directive; /* empty for a line of GLSL */
    vkpi_string operand;
} line;

static line read_line(cursor *file) {
    const char *end = file->at + strcspn(file->at, "\n");
    while (*end && end[-1] == '\\' && end > file->at)
        end += 1 + strcspn(end + 1, "\n");
    const char *comment = file->at;
    while (comment < end && !(comment[0] == '/' && comment[1] == '/'))
        comment++;
    if (comment < end && comment[2] == '/')
        comment = end;
    while (comment > file->at && comment[-1] == ' ')
        comment--;
    line read = {.text = vkpi_string_between(file->at, comment), .directive = {file->at, 0}};
    if (*file->at == '#') {
        read.directive = vkpi_word_at(file->at + 1);
        const char *operand = vkpi_string_end(read.directive);
        read.operand = vkpi_string_between(operand + (operand < comment ? 1 : 0), comment);
    }
    file->at = *end ? end + 1 : end;
    return read;
}

/* A line that starts with a separator or a closing bracket comes from a #for within a statement. It
 * reads better at the end of the line before. */
static const char *append_line_break(vkpi_text *out, const char *at) {
    const char *next = vkpi_skip_spaces(at);
    if (*next == ',' || *next == ')' || *next == ';')
        return next;
    vkpi_text_append(out, at, 1);
    return at + 1;
}

/* Appends the pending lines with their macros expanded and their k_ names numbered. */
static vkp_result flush(expander *e) {
    VKPI_TRY(vkpi_expand_macros(&e->macros, &e->pending));
    const char *begin = vkpi_text_chars(&e->pending);
    for (const char *at = begin; *at;) {
        size_t plain = strcspn(at, "k\n\x01");
        vkpi_text_append(&e->out, at, plain);
        at += plain;
        if (*at == '\n') {
            at = append_line_break(&e->out, at);
        } else if (*at == VKPI_VERBATIM_MARK) {
            char *end;
            vkpi_text_add(&e->out, e->inputs[strtoul(at + 1, &end, 10)].text);
            at = end + 1;
        } else if (*at == 'k') {
            bool is_own =
                at[1] == '_' && (at == begin || at[-1] == '_' || !vkpi_is_word_character(at[-1]));
            vkpi_text_add(&e->out, is_own ? e->scope : "k");
            at++;
        }
    }
    vkpi_text_clear(&e->pending);
    return vkpi_text_result(&e->out);
}

static vkp_result fill_operand(expander *e, const cursor *file, line l) {
    vkpi_text_clear(&e->operand);
    return vkpi_fill_placeholders(&e->operand, l.operand, &file->bindings, e->inputs);
}

static vkp_result bind(cursor *file, vkpi_binding binding) {
    VKPI_REQUIRE(file->bindings.count < VKPI_MAX_BINDINGS, VKP_ERROR_COMPILE, "too many inputs");
    file->bindings.items[file->bindings.count++] = binding;
    return VKP_OK;
}

static vkp_result declare_input(cursor *file, line l) {
    vkpi_string name = vkpi_next_word(l.operand.text);
    if (*vkpi_string_end(name) == '[')
        return bind(file, (vkpi_binding){name, NULL, 0});
    const vkpi_input *input = vkpi_find_input(file->bindings.inputs, name);
    VKPI_REQUIRE(input, VKP_ERROR_COMPILE, "the input %.*s is missing",
                 VKPI_STRING_ARGUMENTS(name));
    return bind(file, (vkpi_binding){name, input, 0});
}

static vkp_result define(expander *e, const cursor *file, line l) {
    VKPI_TRY(flush(e));
    VKPI_TRY(fill_operand(e, file, l));
    /* A continued line keeps its break, so that the expansion has the macro's layout. */
    for (char *at = e->operand.items; (at = strstr(at, " \\"));)
        memmove(at, at + 2, strlen(at + 2) + 1);
    return vkpi_define_macro(&e->macros, vkpi_string_of(e->operand.items));
}

/* The public files name each other without their folder. */
static const vkpi_file *find_file(vkpi_string name) {
    const vkpi_file *file = vkpi_files;
    while (file->name && !vkpi_string_is(name, file->name) &&
           !(vkpi_string_starts_with(vkpi_string_of(file->name), "vkprim/") &&
             vkpi_string_is(name, file->name + strlen("vkprim/"))))
        file++;
    return file;
}

/* These functions recurse as deeply as the templates nest. */
/* NOLINTBEGIN(misc-no-recursion) */

static vkp_result run_block(expander *e, cursor *file, bool active, line *closer);

static vkp_result run_file(expander *e, vkpi_string name, vkpi_input_range inputs) {
    const vkpi_file *found = find_file(name);
    VKPI_REQUIRE(found->name, VKP_ERROR_COMPILE, "there is no template %.*s",
                 VKPI_STRING_ARGUMENTS(name));
    cursor file = {found->name, found->text, {.inputs = inputs}};
    line closer;
    vkp_result result = run_block(e, &file, true, &closer);
    if (result == VKP_ERROR_COMPILE)
        vkpi_prefix_error("%s: ", file.name);
    return result;
}

static vkp_result test(expander *e, const cursor *file, line l, bool *holds) {
    *holds = true;
    if (vkpi_string_is_one_of(l.directive, "ifdef ifndef "))
        *holds =
            vkpi_macro_is_defined(&e->macros, l.operand) == vkpi_string_is(l.directive, "ifdef");
    if (!vkpi_string_is_one_of(l.directive, "if elif "))
        return VKP_OK;
    VKPI_TRY(fill_operand(e, file, l));
    return vkpi_evaluate_condition(&e->macros, &e->operand, holds);
}

static vkp_result run_conditional(expander *e, cursor *file, line l, bool active) {
    while (!vkpi_string_is(l.directive, "endif")) {
        VKPI_REQUIRE(l.directive.length > 0, VKP_ERROR_COMPILE, "an #if has no #endif");
        bool taken = false;
        if (active)
            VKPI_TRY(test(e, file, l, &taken));
        VKPI_TRY(run_block(e, file, taken, &l));
        active = active && !taken;
    }
    return VKP_OK;
}

static vkp_result run_loop(expander *e, cursor *file, line l, bool active) {
    vkpi_string variable = vkpi_next_word(l.operand.text);
    vkpi_string list = vkpi_next_word(vkpi_string_end(variable) + strlen(" in"));
    vkpi_input_range rest = file->bindings.inputs;
    if (active && *vkpi_string_end(list) == '.') {
        const vkpi_binding *owner = vkpi_find_binding(&file->bindings, list);
        VKPI_REQUIRE(owner && owner->input, VKP_ERROR_COMPILE, "$%.*s is no item",
                     VKPI_STRING_ARGUMENTS(list));
        rest = vkpi_inputs_of_item(owner->input);
        list = vkpi_next_word(vkpi_string_end(list));
    }
    const char *body = file->at;
    uint32_t bindings = file->bindings.count;
    const vkpi_input *item;
    for (uint32_t position = 0; active && (item = vkpi_find_input(rest, list)); position++) {
        VKPI_TRY(bind(file, (vkpi_binding){variable, item, position}));
        VKPI_TRY(run_block(e, file, true, &l));
        file->bindings.count = bindings;
        file->at = body;
        rest.begin = vkpi_next_input(item);
    }
    return run_block(e, file, false, &l);
}

/* The kind or step is the item of the innermost #for. */
static vkp_result run_scope(expander *e, const cursor *file, bool is_step) {
    const vkpi_binding *item = &file->bindings.items[file->bindings.count - 1];
    VKPI_TRY(flush(e));
    size_t outer = is_step ? strlen(e->scope) : 0;
    (void)snprintf(e->scope + outer, sizeof e->scope - outer, is_step ? "_s%u" : "k%u",
                   item->position);
    VKPI_TRY(run_file(e, vkpi_string_of(is_step ? "program/step.glsl" : "program/kind.glsl"),
                      vkpi_inputs_of_item(item->input)));
    VKPI_TRY(flush(e));
    vkpi_undefine_macros_with_prefix(&e->macros, "K_");
    e->scope[outer] = '\0';
    return VKP_OK;
}

static vkp_result run_line(expander *e, cursor *file, line l) {
    if (vkpi_string_is(l.directive, "input"))
        return declare_input(file, l);
    if (vkpi_string_is(l.directive, "define"))
        return define(e, file, l);
    if (vkpi_string_is_one_of(l.directive, "kind step "))
        return run_scope(e, file, vkpi_string_is(l.directive, "step"));
    if (vkpi_string_is(l.directive, "include")) {
        VKPI_TRY(fill_operand(e, file, l));
        return run_file(e, (vkpi_string){e->operand.items + 1, e->operand.count - 2},
                        file->bindings.inputs);
    }
    if (vkpi_string_is(l.directive, "undef")) {
        VKPI_TRY(flush(e));
        vkpi_undefine_macro(&e->macros, l.operand);
    } else if (vkpi_string_is(l.directive, "roots")) {
        VKPI_TRY(flush(e));
        e->roots_at = e->out.count;
    } else if (l.text.length > 0) {
        vkpi_string text = vkpi_string_is(l.directive, "emit") ? l.operand : l.text;
        VKPI_TRY(vkpi_fill_placeholders(&e->pending, text, &file->bindings, e->inputs));
        vkpi_text_add(&e->pending, "\n");
    }
    return VKP_OK;
}

/* Runs lines up to the directive that ends their block. At the file's end, closer is empty. */
static vkp_result run_block(expander *e, cursor *file, bool active, line *closer) {
    while (*file->at) {
        *closer = read_line(file);
        if (closer->directive.length == 0 && !active)
            continue;
        if (vkpi_string_is_one_of(closer->directive, "elif else endif endfor "))
            return VKP_OK;
        if (vkpi_string_is_one_of(closer->directive, "if ifdef ifndef "))
            VKPI_TRY(run_conditional(e, file, *closer, active));
        else if (vkpi_string_is(closer->directive, "for"))
            VKPI_TRY(run_loop(e, file, *closer, active));
        else if (active)
            VKPI_TRY(run_line(e, file, *closer));
    }
    *closer = (line){.directive = {file->at, 0}};
    return VKP_OK;
}

/* NOLINTEND(misc-no-recursion) */

vkp_result vkpi_expand_template(vkpi_text *out, const char *file, const vkpi_inputs *inputs,
                                vkpi_overloads overloads) {
    VKPI_TRY(vkpi_inputs_result(inputs));
    vkpi_text empty = {.host = out->host};
    expander e = {.inputs = inputs->items,
                  .macros = {.definitions = empty, .work = empty},
                  .pending = empty,
                  .operand = empty,
                  .out = empty,
                  .scope = "k0"};
    vkp_result result = run_file(&e, vkpi_string_of(file),
                                 (vkpi_input_range){inputs->items, inputs->items + inputs->count});
    if (result == VKP_OK)
        result = flush(&e);
    if (result == VKP_OK)
        result = vkpi_append_pruned(out, vkpi_text_chars(&e.out), e.roots_at, overloads);
    vkpi_macros_free(&e.macros);
    vkpi_text_free(&e.pending);
    vkpi_text_free(&e.operand);
    vkpi_text_free(&e.out);
    return result;
}
