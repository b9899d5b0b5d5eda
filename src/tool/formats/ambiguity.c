#include "formats/ambiguity.h"

#include "base/failure.h"
#include "formats/comma.h"

static void note_doubt(struct doubt *doubt, struct span text, uint64_t line) {
    if (!doubt->line)
        *doubt = (struct doubt){text, line};
}

/* Looks at the run of values that starts with value and has commas but no spaces between them. */
static void weigh_commas(struct ambiguity *ambiguity, uint64_t line, struct span value,
                         struct span rest) {
    if (ambiguity->commas_separate || span_peek(rest) != ',' ||
        (ambiguity->commas_judged_until && value.at < ambiguity->commas_judged_until))
        return;
    struct span run = {value.at, rest.at};
    while (run.end < rest.end && !is_one_of(*run.end, " \t;\r\n"))
        run.end++;
    ambiguity->commas_judged_until = run.end;
    if (run.end[-1] == ',')
        run.end--;
    enum comma_role role = comma_suggested_role(run);
    if (role == COMMA_SEPARATOR)
        ambiguity->commas_separate = true;
    else if (role != COMMA_UNSTATED)
        note_doubt(&ambiguity->comma, run, line);
}

void ambiguity_weigh_marks(struct ambiguity *ambiguity, uint64_t line, uint64_t column,
                           struct span value, struct span rest) {
    weigh_commas(ambiguity, line, value, rest);
    ambiguity->has_semicolons |= span_peek(rest) == ';';
    ambiguity->has_tabs |= span_peek(rest) == '\t';
    if (ambiguity->points_are_decimal)
        return;
    uint64_t column_bit = UINT64_C(1) << column % 64;
    bool has_exponent = span_has(value, 'e') || span_has(value, 'E');
    if (!span_has(value, '.')) {
        ambiguity->columns_without_point |= column_bit;
    } else if (!has_exponent && comma_can_have_role(value, COMMA_DECIMAL)) {
        ambiguity->columns_with_point |= column_bit;
        note_doubt(&ambiguity->point, value, line);
    } else {
        ambiguity->points_are_decimal = true;
    }
}

/* Where commas are decimal, spreadsheets write 4000 as 4.000 and separate by semicolons or tabs.
 * Tabs are common everywhere, so with them it takes a single column that has both 4.000 and 5. */
static bool points_may_mark_thousands(const struct ambiguity *ambiguity) {
    if (ambiguity->points_are_decimal)
        return false;
    return (ambiguity->has_semicolons && ambiguity->columns_without_point) ||
           (ambiguity->has_tabs &&
            ambiguity->columns_without_point & ambiguity->columns_with_point);
}

bool ambiguity_settle(const struct ambiguity *ambiguity, uint64_t *line) {
    *line = ambiguity->comma.line;
    if (*line && !ambiguity->commas_separate)
        return FAIL("the comma in %s could be a decimal mark, a thousands mark or a separator; say "
                    "which with --comma decimal, thousands or separator",
                    span_quote(ambiguity->comma.text));
    *line = ambiguity->point.line;
    if (*line && points_may_mark_thousands(ambiguity))
        return FAIL("the point in %s could mark thousands; if so use --comma decimal, and if not "
                    "--comma separator",
                    span_quote(ambiguity->point.text));
    return true;
}
