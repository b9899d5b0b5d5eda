#include "formats/comment.h"

#include "formats/heading.h"

/* Spreadsheets translate their error values, so no list of them is complete. In every language
 * they are one word in capitals. Where the script is not Latin, the punctuation gives them away. */
static bool is_error_word(struct span word) {
    bool has_capital_or_mark = false;
    for (const char *c = word.at; c < word.end; c++) {
        if (*c >= 'a' && *c <= 'z')
            return false;
        has_capital_or_mark |= is_letter(*c) || is_one_of(*c, "!?/_#");
    }
    return has_capital_or_mark && !is_digit(*word.at);
}

/* text is what follows the #. */
static bool is_error_cell(struct span text) {
    struct span word = {text.at, text.at};
    while (word.end < text.end && !is_one_of(*word.end, " \t,;\r\n"))
        word.end++;
    if (!is_error_word(word))
        return false;
    if (span_has(word, '/') || span_has(word, '!') || span_has(word, '?'))
        return true;
    /* Without that punctuation, more words make it a comment, as in "#TODO check" or "#X,Y". */
    text.at = word.end;
    while (is_one_of(span_peek(text), " \t,;"))
        text.at++;
    return !is_heading(span_take_line(&text));
}

bool starts_comment(struct span text) {
    return span_starts(text, "//") || (span_take(&text, "#") && !is_error_cell(text));
}
