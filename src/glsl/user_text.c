#include "glsl/user_text.h"

#include "base/numbers.h"

#include <stdlib.h>

enum {
    MAX_NESTING = 128,
    MAX_IDENTIFIER_LENGTH = 255
};

/* An open bracket is kept as the one that closes it, or as one of these. */
enum {
    VIEW_INDEX = 'v',
    STRUCT_BODY = 's'
};

typedef struct rewriter {
    vkpi_text *out;
    vkpi_user_scope *scope;
    vkpi_user_form form;
    vkpi_token before_previous, previous, token, next;
    uint32_t line; /* of the output */
    bool in_directive;
    bool follows_directive;
    uint32_t conditionals;
    char open[MAX_NESTING];
    uint32_t depth;
    uint32_t brace_depth;
    uint32_t
        float_call_depth; /* nonzero within the arguments of a function that may take no double */
    bool opens_view;
    bool in_initializer; /* of a global */
    bool in_constant;    /* the global declaration is const */
} rewriter;

static vkpi_user_name *find_name(const vkpi_user_scope *scope, const char *text, size_t length) {
    for (size_t i = 0; i < scope->names.count; i++) {
        vkpi_user_name *name = &scope->names.items[i];
        if (name->length == length && memcmp(name->text, text, length) == 0)
            return name;
    }
    return NULL;
}

static vkp_result declare(vkpi_user_scope *scope, const char *text, size_t length, bool is_view) {
    VKPI_TRY(VKPI_RESERVE(scope->host, scope->names, scope->names.count + 1));
    scope->names.items[scope->names.count++] = (vkpi_user_name){text, length, is_view, 0};
    return VKP_OK;
}

vkp_result vkpi_check_user_name(const char *name) {
    vkpi_token start = {.text = name};
    vkpi_token token = vkpi_token_after(&start);
    VKPI_REQUIRE(token.class == VKPI_TOKEN_NAME && token.length == strlen(name) &&
                     token.length <= MAX_IDENTIFIER_LENGTH,
                 VKP_ERROR_ARGUMENT, "the name \"%s\" is not a GLSL identifier", name);
    VKPI_REQUIRE(strncmp(name, "gl_", 3) != 0 && strncmp(name, "vkp_", 4) != 0 &&
                     strncmp(name, "VKP_", 4) != 0,
                 VKP_ERROR_ARGUMENT, "the name \"%s\" starts with the reserved gl_ or vkp_", name);
    return VKP_OK;
}

vkp_result vkpi_append_user_name(vkpi_text *out, vkpi_user_scope *scope, const char *name,
                                 bool is_view) {
    vkpi_text_print(out, VKPI_USER_PREFIX "%s", name);
    vkpi_user_name *known = find_name(scope, name, strlen(name));
    if (!known)
        return declare(scope, name, strlen(name), is_view);
    known->is_view = is_view;
    return VKP_OK;
}

vkp_result vkpi_declare_parameters(vkpi_user_scope *scope) {
    static const char *const names[] = {"x", "i", "a", "b", "n", "lane"};
    for (size_t i = 0; i < VKPI_LENGTH(names); i++)
        VKPI_TRY(declare(scope, names[i], strlen(names[i]), false));
    return VKP_OK;
}

static bool is_expression(const rewriter *r) {
    return r->form == VKPI_USER_EXPRESSION || r->form == VKPI_USER_WIDE_EXPRESSION;
}

static void advance(rewriter *r) {
    r->before_previous = r->previous;
    r->previous = r->token;
    r->token = r->next;
    r->next = vkpi_token_after(&r->token);
}

static void copy_token(rewriter *r) {
    vkpi_text_append(r->out, r->token.text, r->token.length);
}

/* Comments are dropped, but each token keeps its line. */
static void copy_space(rewriter *r) {
    r->follows_directive = r->in_directive && r->token.starts_line;
    r->in_directive = r->in_directive && !r->token.starts_line;
    if (r->token.after_space)
        vkpi_text_add(r->out, " ");
    for (; r->line < r->token.line; r->line++)
        vkpi_text_add(r->out, r->in_directive ? "\\\n" : "\n");
}

static bool follows_type(const rewriter *r) {
    return r->previous.class == VKPI_TOKEN_NAME && !r->in_directive && !r->follows_directive &&
           !vkpi_token_is_one_of(&r->previous, "return else do case ");
}

static bool declares_global(const rewriter *r) {
    if (r->in_directive)
        return vkpi_token_is(&r->before_previous, "#") && vkpi_token_is(&r->previous, "define");
    if (r->form != VKPI_USER_DECLARATIONS || r->depth > 0 || r->in_initializer)
        return false;
    if (vkpi_token_is(&r->previous, "struct"))
        return true;
    /* In "const float[2] x" a type precedes the bracket too, but it follows a qualifier. */
    bool qualified_type = vkpi_token_is(&r->next, "[") &&
                          vkpi_token_is_one_of(&r->previous, "const precise highp mediump lowp ");
    return (follows_type(r) || vkpi_token_is_one_of(&r->previous, "] , } ")) &&
           vkpi_token_is_one_of(&r->next, "( = ; , [ ") && !qualified_type &&
           !vkpi_token_is_one_of(&r->token, "float int uint bool ");
}

static bool is_field(const rewriter *r) {
    return vkpi_token_is(&r->previous, ".") ||
           (r->depth > 0 && r->open[r->depth - 1] == STRUCT_BODY &&
            vkpi_token_is_one_of(&r->next, "; , [ "));
}

static vkp_result rewrite_view(rewriter *r, vkpi_user_name *view) {
    bool is_qualifier = r->next.class == VKPI_TOKEN_NAME; /* a view may be called in or out */
    /* A function's parameter belongs to the braces that follow. */
    bool is_parameter = r->form == VKPI_USER_DECLARATIONS && r->brace_depth == 0 && r->depth > 0;
    if (!is_qualifier && view->hidden_from_depth == 0 && follows_type(r))
        view->hidden_from_depth = 1 + r->brace_depth + (is_parameter ? 1 : 0);
    if (is_qualifier || view->hidden_from_depth != 0) {
        copy_token(r);
        return VKP_OK;
    }
    vkpi_token method = vkpi_token_after(&r->next);
    r->opens_view = vkpi_token_is(&r->next, "[");
    VKPI_REQUIRE(r->opens_view ||
                     (vkpi_token_is(&r->next, ".") && vkpi_token_is(&method, "length")),
                 VKP_ERROR_COMPILE, "'%.*s' is a view, so [index] or .length() must follow",
                 (int)view->length, view->text);
    vkpi_text_add(r->out, VKPI_USER_PREFIX);
    copy_token(r);
    if (!r->opens_view) {
        vkpi_text_add(r->out, "_length");
        advance(r);
        advance(r);
    }
    return VKP_OK;
}

static vkp_result rewrite_name(rewriter *r) {
    const vkpi_token *token = &r->token;
    r->in_constant = r->in_constant || (r->depth == 0 && vkpi_token_is(token, "const"));
    if (vkpi_token_is(token, "barrier") && vkpi_token_is(&r->next, "(")) {
        vkpi_text_add(r->out, "vkp_buffer_barrier"); /* so that it covers views too */
        return VKP_OK;
    }
    VKPI_REQUIRE(!vkpi_token_is(token, "shared"), VKP_ERROR_COMPILE,
                 "all members share one array, so set shared_words and use vkp_shared instead of "
                 "declaring shared memory");
    VKPI_REQUIRE(!vkpi_token_is_one_of(token, "layout uniform buffer ") ||
                     find_name(r->scope, token->text, token->length),
                 VKP_ERROR_COMPILE,
                 "'%.*s' is not allowed: pass memory as views and constants as values",
                 (int)token->length, token->text);
    vkpi_user_name *name = find_name(r->scope, token->text, token->length);
    bool is_directive = r->in_directive && vkpi_token_is(&r->previous, "#");
    if (is_field(r) || is_directive || (!name && !declares_global(r))) {
        copy_token(r);
        return VKP_OK;
    }
    if (name && name->is_view)
        return rewrite_view(r, name);
    vkpi_text_add(r->out, VKPI_USER_PREFIX);
    copy_token(r);
    return name ? VKP_OK : declare(r->scope, token->text, token->length, false);
}

static bool may_take_no_double(const rewriter *r, const vkpi_token *function) {
    return (find_name(r->scope, function->text, function->length) &&
            !vkpi_token_is(function, "Acc")) ||
           vkpi_token_is_one_of(function, "pow exp exp2 log log2 sin cos tan asin acos atan sinh "
                                          "cosh tanh asinh acosh atanh radians degrees ");
}

/* As in C. GLSL reads 3000000000 as a negative int and refuses larger literals; its 0.1 is a float,
 * which is not the double 0.1 and cannot meet a 64-bit integer. */
static void rewrite_number(rewriter *r) {
    copy_token(r);
    const char *text = r->token.text;
    size_t length = r->token.length;
    bool is_fraction =
        strspn(text, "0123456789") < length && strspn(text, "0123456789.eE+-") >= length;
    if (is_fraction && r->form == VKPI_USER_WIDE_EXPRESSION && r->float_call_depth == 0)
        vkpi_text_add(r->out, "lf");
    char *end;
    unsigned long long value = strtoull(r->token.text, &end, 0);
    if (!is_expression(r) || end != r->token.text + r->token.length || value <= INT32_MAX)
        return;
    if (value <= UINT32_MAX && r->token.text[0] == '0')
        vkpi_text_add(r->out, "u");
    else
        vkpi_text_add(r->out, value <= INT64_MAX ? "l" : "ul");
}

static vkp_result start_directive(rewriter *r) {
    VKPI_REQUIRE(
        !is_expression(r) && r->token.starts_line &&
            vkpi_token_is_one_of(&r->next, "define undef if ifdef ifndef elif else endif error "),
        VKP_ERROR_COMPILE, "'#%.*s' is not allowed here", (int)r->next.length, r->next.text);
    VKPI_REQUIRE(r->conditionals > 0 || !vkpi_token_is_one_of(&r->next, "elif else endif "),
                 VKP_ERROR_COMPILE, "'#%.*s' has no #if", (int)r->next.length, r->next.text);
    vkpi_token subject = vkpi_token_after(&r->next);
    VKPI_REQUIRE(!vkpi_token_is(&r->next, "undef") ||
                     find_name(r->scope, subject.text, subject.length),
                 VKP_ERROR_COMPILE, "only a macro of your own can be undefined");
    r->conditionals += vkpi_token_is_one_of(&r->next, "if ifdef ifndef ") ? 1 : 0;
    r->conditionals -= vkpi_token_is(&r->next, "endif") ? 1 : 0;
    r->in_directive = true;
    copy_token(r);
    return VKP_OK;
}

static vkp_result open_bracket(rewriter *r, char closer) {
    VKPI_REQUIRE(r->depth < MAX_NESTING, VKP_ERROR_LIMIT, "brackets nest deeper than %d",
                 MAX_NESTING);
    r->brace_depth += closer == '}' ? 1 : 0;
    if (closer == '}' && vkpi_token_is(&r->before_previous, "struct"))
        closer = STRUCT_BODY;
    if (r->opens_view) {
        closer = VIEW_INDEX;
        vkpi_text_add(r->out, "(k" VKPI_KIND_MARK "_index(");
    } else {
        copy_token(r);
    }
    r->opens_view = false;
    r->open[r->depth++] = closer;
    if (closer == ')' && r->float_call_depth == 0 && may_take_no_double(r, &r->previous))
        r->float_call_depth = r->depth;
    return VKP_OK;
}

static void unhide_views(rewriter *r, uint32_t from_depth) {
    for (size_t i = 0; i < r->scope->names.count; i++) {
        if (r->scope->names.items[i].hidden_from_depth >= from_depth)
            r->scope->names.items[i].hidden_from_depth = 0;
    }
}

static vkp_result close_bracket(rewriter *r, char symbol) {
    int open = r->depth > 0 ? r->open[--r->depth] : 0;
    VKPI_REQUIRE(open == symbol || (open == VIEW_INDEX && symbol == ']') ||
                     (open == STRUCT_BODY && symbol == '}'),
                 VKP_ERROR_COMPILE, "unmatched '%c'", symbol);
    if (r->depth < r->float_call_depth)
        r->float_call_depth = 0;
    if (open == VIEW_INDEX)
        vkpi_text_add(r->out, ")).value");
    else
        copy_token(r);
    if (symbol == '}')
        unhide_views(r, r->brace_depth-- + 1);
    return VKP_OK;
}

static vkp_result rewrite_symbol(rewriter *r) {
    static const char openers[] = "([{";
    static const char closers[] = ")]}";
    char symbol = r->token.text[0];
    VKPI_REQUIRE(!is_expression(r) || !strchr(";{}", symbol), VKP_ERROR_COMPILE,
                 "'%c' cannot be part of an expression", symbol);
    /* It would parse as the comma operator, and 0,5 would be 5. */
    VKPI_REQUIRE(!is_expression(r) || symbol != ',' || r->depth > 0, VKP_ERROR_COMPILE,
                 "a comma outside brackets; the decimal mark is a point");
    if (vkpi_token_is(&r->token, "#"))
        return start_directive(r);
    if (strchr(openers, symbol))
        return open_bracket(r, closers[strchr(openers, symbol) - openers]);
    if (strchr(closers, symbol))
        return close_bracket(r, symbol);
    if (r->depth == 0 && !r->in_directive && strchr("=,;", symbol))
        r->in_initializer = symbol == '=';
    /* It would run at the start of the shader, before the member's arguments are read. */
    VKPI_REQUIRE(r->form != VKPI_USER_DECLARATIONS || !r->in_initializer || r->in_constant,
                 VKP_ERROR_COMPILE,
                 "a global with an initializer must be const; compute others in a function");
    r->in_constant = r->in_constant && (symbol != ';' || r->depth > 0);
    if (symbol == ';' && r->depth == 0)
        unhide_views(r, 2); /* the parameters of a prototype */
    copy_token(r);
    return VKP_OK;
}

static vkp_result rewrite(rewriter *r) {
    for (advance(r); r->token.class != VKPI_TOKEN_END; advance(r)) {
        VKPI_REQUIRE(r->token.text[0] != '/' || r->token.class != VKPI_TOKEN_INVALID,
                     VKP_ERROR_COMPILE, "a comment never ends");
        VKPI_REQUIRE(r->token.class != VKPI_TOKEN_INVALID, VKP_ERROR_COMPILE,
                     "byte 0x%02X is not part of GLSL", (unsigned char)r->token.text[0]);
        copy_space(r);
        if (r->token.class == VKPI_TOKEN_NUMBER)
            rewrite_number(r);
        else
            VKPI_TRY(r->token.class == VKPI_TOKEN_NAME ? rewrite_name(r) : rewrite_symbol(r));
    }
    VKPI_REQUIRE(r->depth == 0, VKP_ERROR_COMPILE, "a bracket is never closed");
    VKPI_REQUIRE(r->conditionals == 0, VKP_ERROR_COMPILE, "an #if has no #endif");
    VKPI_REQUIRE(r->form != VKPI_USER_DECLARATIONS || r->in_directive || r->previous.length == 0 ||
                     vkpi_token_is_one_of(&r->previous, "; } ) "),
                 VKP_ERROR_COMPILE, "the last declaration is not finished");
    return VKP_OK;
}

vkp_result vkpi_append_user_text(vkpi_text *out, vkpi_user_scope *scope, const char *text,
                                 vkpi_user_form form, const char *label) {
    rewriter r = {
        .out = out, .scope = scope, .form = form, .token = vkpi_token_start(text), .line = 1};
    r.next = vkpi_token_after(&r.token);
    vkpi_text_print(out, "\n#line 1 \"k" VKPI_KIND_MARK " %s\"\n", label);
    vkp_result result = rewrite(&r);
    if (result == VKP_ERROR_COMPILE)
        vkpi_prefix_error("%s, line %u: ", label,
                          r.token.class == VKPI_TOKEN_END ? r.line : r.token.line);
    /* What closes the text stays on its last line, where errors about it belong. */
    vkpi_text_add(out, r.in_directive ? "\n" : " ");
    unhide_views(&r, 1);
    return result;
}
