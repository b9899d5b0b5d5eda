#include "formats/comma.h"

#include "formats/number.h"

/* Steps past a sign and digits, which mark may divide into thousands. Returns how many marks
 * there were. */
static size_t take_whole_part(struct span *text, char mark) {
    number_take_sign(text);
    struct span first = span_take_digits(text);
    size_t marks = 0;
    if (span_length(first) == 0 || span_length(first) > 3 || *first.at == '0')
        return 0;
    while (span_peek(*text) == mark) {
        struct span rest = {text->at + 1, text->end};
        if (span_length(span_take_digits(&rest)) != 3)
            break;
        *text = rest;
        marks++;
    }
    return marks;
}

struct span comma_normalize(struct span text, enum comma_role role, char *buffer, size_t capacity) {
    const struct span nothing = {buffer, buffer};
    char group_mark = role == COMMA_DECIMAL ? '.' : ',';
    struct span rest = text;
    take_whole_part(&rest, group_mark);
    if (span_has(rest, group_mark) || span_length(text) > capacity)
        return nothing;
    struct span plain = nothing;
    for (const char *c = text.at; c < text.end; c++)
        if (*c != group_mark) {
            buffer[span_length(plain)] = (char)(*c == ',' ? '.' : *c);
            plain.end++;
        }
    return number_form(plain) == NOT_A_NUMBER ? nothing : plain;
}

bool comma_can_have_role(struct span text, enum comma_role role) {
    char buffer[128];
    return span_length(comma_normalize(text, role, buffer, sizeof buffer)) > 0;
}

/* 100,200,300 is a common way to write a list and a rare way to write a number. */
static bool is_list_of_hundreds(struct span text) {
    size_t values = 0;
    do {
        struct span digits = span_take_digits(&text);
        if (span_length(digits) != 3 || *digits.at == '0')
            return false;
        values++;
    } while (span_take(&text, ","));
    return values > 2 && text.at == text.end;
}

enum comma_role comma_suggested_role(struct span text) {
    if (!span_has(text, ',') || is_list_of_hundreds(text))
        return COMMA_UNSTATED;
    if (comma_can_have_role(text, COMMA_DECIMAL))
        return COMMA_DECIMAL;
    return comma_can_have_role(text, COMMA_THOUSANDS) ? COMMA_THOUSANDS : COMMA_SEPARATOR;
}
