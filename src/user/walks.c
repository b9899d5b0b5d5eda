/* Finds the views of which a kernel touches only element i. This runs when a member is added, where
 * there may be no compiler, so it reads the tokens and gives up on whatever could mislead it. */
#include "glsl/scanning.h"
#include "user/code.h"
#include "user/tokens.h"

/* Macros could hide anything, and the others could change i through a parameter. */
static bool could_mislead(const vkpi_token *token) {
    return token->sort == VKPI_TOKEN_INVALID ||
           vkpi_string_is_one_of(token->text, "# out inout modf frexp uaddCarry usubBorrow "
                                              "umulExtended imulExtended ");
}

/* before is the last token that was no opening round bracket. A declaration that hides i must
 * assign to it too. */
static bool may_change(vkpi_string before, vkpi_token token) {
    do
        token = vkpi_token_after(&token);
    while (vkpi_token_is(&token, ")"));
    return vkpi_string_is_one_of(before, "++ -- ") ||
           vkpi_string_is_one_of(token.text, "= += -= *= /= %= &= |= ^= <<= >>= ++ -- . [ ");
}

/* words is a list with a space after each. */
static bool is_followed_by(vkpi_token token, const char *words) {
    for (size_t length; *words; words += length + 1) {
        length = strcspn(words, " ");
        token = vkpi_token_after(&token);
        if (!vkpi_strings_equal(token.text, (vkpi_string){words, length}))
            return false;
    }
    return true;
}

/* A kernel's views are its first symbols. */
static uint32_t view_bit(const vkpi_code *code, vkpi_string name) {
    VKPI_FOR_SYMBOLS(symbol, &code->form) {
        if (symbol->sort >= VKPI_READ_VIEW_SYMBOL &&
            vkpi_string_is(name, vkpi_symbol_name(code, symbol)))
            return 1U << (symbol - code->form.symbols);
    }
    return 0;
}

typedef struct reader {
    uint32_t indexed;  /* by i */
    uint32_t spoilt;   /* used in any other way */
    uint32_t assigned; /* by the current statement, which does not read them */
    uint32_t overwritten;
    int depth;
    bool may_have_returned;
} reader;

static void note_view(reader *r, uint32_t bit, vkpi_string previous, const vkpi_token *token) {
    bool is_field = vkpi_string_is(previous, ".");
    if (!is_field && is_followed_by(*token, ". length ( ) "))
        return;
    bool starts_statement = r->depth == 0 && vkpi_string_is_one_of(previous, "; } ");
    r->assigned &= ~bit;
    if (starts_statement && !r->may_have_returned && !(r->indexed & bit) &&
        is_followed_by(*token, "[ i ] = "))
        r->assigned |= bit;
    r->indexed |= bit;
    r->spoilt |= !is_field && is_followed_by(*token, "[ i ] ") ? 0 : bit;
}

static void read_body(reader *r, const vkpi_code *code) {
    vkpi_string previous = vkpi_string_of(";");
    vkpi_string before_brackets = previous;
    for (vkpi_token token = vkpi_first_token(vkpi_code_text(code, VKPI_BODY));
         token.sort != VKPI_TOKEN_END && r->spoilt != UINT32_MAX;
         token = vkpi_token_after(&token)) {
        uint32_t bit = token.sort == VKPI_TOKEN_NAME ? view_bit(code, token.text) : 0;
        if (bit != 0)
            note_view(r, bit, previous, &token);
        /* An atomic needs the element in memory. */
        r->spoilt |= vkpi_string_starts_with(before_brackets, "atomic") ? bit : 0;
        if (could_mislead(&token) ||
            (vkpi_token_is(&token, "i") && may_change(before_brackets, token)))
            r->spoilt = UINT32_MAX;
        if (vkpi_token_is(&token, ";")) {
            r->overwritten |= r->assigned;
            r->assigned = 0;
        }
        r->may_have_returned = r->may_have_returned || vkpi_token_is(&token, "return");
        r->depth += vkpi_bracket_step(token.text.text[0]);
        previous = token.text;
        before_brackets = vkpi_token_is(&token, "(") ? before_brackets : previous;
    }
}

vkpi_walks vkpi_find_walks(const vkpi_code *code) {
    if (!vkpi_code_text(code, VKPI_BODY) || (code->form.flags & VKPI_PER_WORKGROUP))
        return (vkpi_walks){0, 0};
    const char *helpers = vkpi_code_text(code, VKPI_HELPERS);
    helpers = helpers ? helpers : "";
    /* A backslash can join two tokens. */
    bool joins_lines = strchr(helpers, '\\') || strchr(vkpi_code_text(code, VKPI_BODY), '\\');
    reader r = {.spoilt = joins_lines ? UINT32_MAX : 0};
    for (vkpi_token token = vkpi_first_token(helpers);
         token.sort != VKPI_TOKEN_END && r.spoilt != UINT32_MAX; token = vkpi_token_after(&token))
        r.spoilt |= could_mislead(&token) ? UINT32_MAX : view_bit(code, token.text);
    read_body(&r, code);
    uint32_t walked = r.indexed & ~r.spoilt;
    return (vkpi_walks){(uint16_t)walked, (uint16_t)(r.overwritten & walked)};
}
