#include "formats/rows.h"

#include "base/failure.h"

#include <inttypes.h>

/* rest is the text after the row's last value. */
static void finish_row(struct rows *rows, struct span rest) {
    struct row *row = &rows->current;
    row->has_outer_tab |= span_peek(rest) == '\t';
    while (is_one_of(span_peek(rest), " \t"))
        rest.at++;
    row->ends_in_delimiter = is_one_of(span_peek(rest), ",;");
    rows->any_ends_in_delimiter |= row->ends_in_delimiter;
    rows->any_has_outer_tab |= row->has_outer_tab;
    if (!rows->first.line)
        rows->first = *row;
    else if (!rows->uneven.line && row->values != rows->first.values)
        rows->uneven = *row;
}

void rows_add_value(struct rows *rows, uint64_t line, struct span gap) {
    if (line == rows->current.line) {
        rows->tabs_separate |= span_peek(gap) == '\t';
        for (; !rows->spaces_separate && is_one_of(span_peek(gap), " \t,;"); gap.at++)
            rows->spaces_separate = *gap.at == ' ';
    } else {
        if (rows->current.line)
            finish_row(rows, gap);
        const char *start = gap.end;
        while (start > gap.at && !is_line_end(start[-1]))
            start--;
        rows->current = (struct row){.line = line, .has_outer_tab = *start == '\t'};
    }
    rows->current.values++;
}

/* Says whether a text with an uneven row is a table and not a list. */
static bool is_table(const struct rows *rows) {
    /* The heading names the columns if it fits the first row, or a later one that is longer. */
    if (rows->named_columns == rows->first.values ||
        (rows->named_columns == rows->uneven.values && rows->uneven.values > rows->first.values))
        return true;
    /* A separator at the edge of a line is padding only if the rows are even without it. */
    if (rows->any_ends_in_delimiter || (rows->any_has_outer_tab && rows->tabs_separate))
        return true;
    /* Programs export tables without spaces. An uneven last row shifts nothing, and a list that is
     * wrapped at a fixed width ends in one. */
    return !rows->spaces_separate && rows->uneven.line != rows->current.line;
}

bool rows_check(struct rows *rows, struct span rest, uint64_t *line) {
    const struct row *first = &rows->first;
    const struct row *uneven = &rows->uneven;
    if (!rows->current.line)
        return true;
    finish_row(rows, rest);
    *line = first->line;
    /* With a single row, nothing shows that a last separator is only padding. */
    if (first->line == rows->current.line)
        return !first->ends_in_delimiter || FAIL(EMPTY_CELL_MESSAGE);
    if (!uneven->line || !is_table(rows))
        return true;

    const struct row *shorter = uneven->values < first->values ? uneven : first;
    if (shorter->ends_in_delimiter || (shorter->has_outer_tab && rows->tabs_separate)) {
        *line = shorter->line;
        return FAIL(EMPTY_CELL_MESSAGE);
    }
    *line = uneven->line;
    return FAIL("this row has %" PRIu64 " value%s, but line %" PRIu64 " has %" PRIu64
                "; the rows of a table must be equally long",
                uneven->values, uneven->values == 1 ? "" : "s", first->line, first->values);
}
