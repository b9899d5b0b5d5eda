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

void ambiguity_weigh_marks(struct ambiguity *ambiguity, uint64_t line, struct span value,
                           struct span rest) {
    weigh_commas(ambiguity, line, value, rest);
    ambiguity->has_semicolons |= span_peek(rest) == ';';
    if (ambiguity->points_are_decimal)
        return;
    if (!span_has(value, '.'))
        ambiguity->has_pointless_values = true;
    else if (comma_can_have_role(value, COMMA_DECIMAL))
        note_doubt(&ambiguity->point, value, line);
    else
        ambiguity->points_are_decimal = true;
}

bool ambiguity_settle(const struct ambiguity *ambiguity, uint64_t *line) {
    *line = ambiguity->comma.line;
    if (*line && !ambiguity->commas_separate)
        return FAIL("the comma in %s could be a decimal mark, a thousands mark or a separator; say "
                    "which with --comma decimal, thousands or separator",
                    span_quote(ambiguity->comma.text));
    /* Where commas are decimal, spreadsheets separate by semicolons and write 4000 as 4.000. */
    *line = ambiguity->point.line;
    if (*line && ambiguity->has_semicolons && ambiguity->has_pointless_values &&
        !ambiguity->points_are_decimal)
        return FAIL("the point in %s could mark thousands; if so use --comma decimal, and if not "
                    "--comma separator",
                    span_quote(ambiguity->point.text));
    return true;
}
