#include "formats/heading.h"

#include "base/pool.h"
#include "formats/number.h"

#define CELL_ENDS ",;\t"
#define WORD_ENDS CELL_ENDS " \"'"

enum word_kind {
    WORD_NAME,
    WORD_NUMBER,
    WORD_NEAR_NUMBER, /* 1O, l2, $5, 2024-01-05 */
    WORD_MISSING,     /* stands in for a value */
    WORD_PUNCTUATION,
    WORD_KINDS
};

static bool stands_for_value(struct span word) {
    static const char *const words[] = {"na",  "n/a",  "n.a.",  "<na>",    "null",     "none",
                                        "nil", "true", "false", "missing", "undefined"};
    for (size_t i = 0; i < LENGTH(words); i++)
        if (span_is(word, words[i]))
            return true;
    /* A mistyped nan or inf has one character too many, but "info" is a real column name. */
    struct span shorter = {word.at, word.end - 1};
    return (span_is(shorter, "nan") || span_is(shorter, "inf")) && !span_is(word, "info");
}

/* Recognizes full-width, Arabic, Persian and Devanagari digits in UTF-8. */
static bool starts_with_foreign_digit(struct span text) {
    static const struct {
        const char *prefix;
        unsigned zero;
    } scripts[] = {{"\xEF\xBC", 0x90}, {"\xD9", 0xA0}, {"\xDB", 0xB0}, {"\xE0\xA5", 0xA6}};
    for (size_t i = 0; i < LENGTH(scripts); i++) {
        struct span rest = text;
        if (span_take(&rest, scripts[i].prefix) &&
            (unsigned char)span_peek(rest) - scripts[i].zero < 10)
            return true;
    }
    return false;
}

static enum word_kind classify(struct span word) {
    if (number_form(word) != NOT_A_NUMBER)
        return WORD_NUMBER;
    if (*word.at == '#' || stands_for_value(word)) /* #N/A; comments never get here */
        return WORD_MISSING;
    size_t digits = 0;
    size_t letters = 0; /* that do not look like digits */
    size_t others = 0;
    for (const char *c = word.at; c < word.end; c++) {
        if (is_digit(*c) || starts_with_foreign_digit((struct span){c, word.end}))
            digits++;
        else if (is_letter(*c) && !is_one_of(*c, "OoIlEe"))
            letters++;
        else if (is_letter(*c) || (unsigned char)*c >= 0x80)
            others++;
    }
    if (digits == 0 && !span_has_only(word, "Ool"))
        return letters + others > 0 ? WORD_NAME : WORD_PUNCTUATION;
    bool starts_as_name = !is_digit(*word.at) && !is_one_of(*word.at, "+-.");
    return starts_as_name && letters > 0 ? WORD_NAME : WORD_NEAR_NUMBER;
}

static struct span take_piece(struct span *text, const char *ends) {
    while (is_one_of(span_peek(*text), ends))
        text->at++;
    const char *start = text->at;
    while (text->at < text->end && !is_one_of(*text->at, ends))
        text->at++;
    return (struct span){start, text->at};
}

static bool has_numeric_cell(struct span line) {
    while (line.at < line.end) {
        struct span cell = take_piece(&line, CELL_ENDS);
        struct span word = take_piece(&cell, WORD_ENDS);
        if (number_form(word) != NOT_A_NUMBER && span_length(take_piece(&cell, WORD_ENDS)) == 0)
            return true;
    }
    return false;
}

static bool has_control_character(struct span line) {
    for (const char *c = line.at; c < line.end; c++)
        if ((unsigned char)*c < ' ' && *c != '\t')
            return true;
    return false;
}

bool is_heading(struct span line) {
    struct span rest = line;
    struct span first = take_piece(&rest, WORD_ENDS);
    if (span_length(first) == 0)
        return false;
    enum word_kind first_kind = classify(first);
    /* A column without a name is a spreadsheet's row numbers, which are not data. */
    if ((first_kind != WORD_NAME && first_kind != WORD_PUNCTUATION) || is_one_of(*line.at, ",;") ||
        has_control_character(line) || has_numeric_cell(line))
        return false;

    size_t counts[WORD_KINDS] = {0};
    for (struct span word = first; span_length(word) > 0; word = take_piece(&rest, WORD_ENDS))
        counts[classify(word)]++;
    if (counts[WORD_NAME] == 0) /* a rule such as ----- */
        return span_length(first) >= 3 &&
               counts[WORD_NUMBER] + counts[WORD_NEAR_NUMBER] + counts[WORD_MISSING] == 0;
    bool capitalized = span_length(first) >= 3 && *first.at >= 'A' && *first.at <= 'Z';
    return counts[WORD_NAME] + capitalized > counts[WORD_NUMBER]; /* as in "Sales 2024" */
}

bool heading_separates_by_commas(struct span line) {
    if (span_has(line, ';') || span_has(line, '\t'))
        return false;
    bool quoted = false;
    for (const char *c = line.at; c + 1 < line.end; c++) {
        quoted ^= *c == '"';
        if (*c == ',' && !quoted && !is_one_of(c[1], " ,"))
            return true;
    }
    return false;
}

size_t heading_count_columns(struct span line) {
    /* Spaces separate names only where nothing else does. */
    const char *separators = " ";
    if (span_has(line, ';') || span_has(line, '\t'))
        separators = ";\t";
    else if (span_has(line, ','))
        separators = ",";
    size_t columns = 0;
    bool quoted = false;
    bool in_name = false;
    for (const char *c = line.at; c < line.end; c++) {
        quoted ^= *c == '"';
        bool separates = !quoted && is_one_of(*c, separators);
        columns += !separates && !in_name;
        in_name = !separates;
    }
    return columns;
}
