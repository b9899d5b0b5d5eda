#include "formats/text.h"

#include "base/pool.h"
#include "base/progress.h"
#include "formats/ambiguity.h"
#include "formats/comment.h"
#include "formats/heading.h"
#include "formats/number.h"
#include "formats/rows.h"

#include <inttypes.h>

#define EMPTY_ROW ",; \t\""

enum {
    MAX_HEADINGS = 5,
    VALUES_BETWEEN_REPORTS = 1 << 18
};

enum step {
    STEP_VALUE,
    STEP_END,
    STEP_ERROR
};

static bool fail_on_line(const struct text_reader *reader, uint64_t line) {
    return FAIL_AT("%s:%" PRIu64, reader->name, line);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool comma_separates(const struct text_reader *reader) {
    return reader->comma == COMMA_UNSTATED || reader->comma == COMMA_SEPARATOR;
}

static bool is_delimiter(const struct text_reader *reader, char c) {
    return c == ';' || (c == ',' && comma_separates(reader));
}

static bool ends_value(const struct text_reader *reader, char c) {
    return is_blank(c) || is_line_end(c) || is_delimiter(reader, c);
}

static struct span trim(struct span text) {
    while (is_blank(span_peek(text)))
        text.at++;
    while (text.at < text.end && is_blank(text.end[-1]))
        text.end--;
    return text;
}

static bool has_digit(struct span text) {
    while (text.at < text.end && !is_digit(*text.at))
        text.at++;
    return text.at < text.end;
}

/* A line of # alone is a cell too narrow for its number, unless it borders on a comment. */
static bool frames_comment(struct span line, bool below_comment, struct span below) {
    return span_starts(line, "##") && span_has_only(line, "#") &&
           (below_comment || starts_comment(trim(span_take_line(&below))));
}

struct text_reader text_open(const char *name, const struct contents *contents,
                             enum comma_role comma) {
    const struct text_reader start = {.name = name,
                                      .rest = contents_text(contents),
                                      .line = 1,
                                      .comma = comma,
                                      .heading = span_of("")};
    struct text_reader reader = start;
    unsigned headings = 0;
    bool below_comment = false;
    struct span rest = start.rest;
    for (uint64_t number = 1; rest.at < rest.end; number++) {
        struct span line = trim(span_take_line(&rest));
        span_take_line_end(&rest);
        bool is_frame = frames_comment(line, below_comment, rest);
        below_comment = starts_comment(line);
        /* Spreadsheets save the gap between a title and the column names as empty cells. */
        if (below_comment || span_has_only(line, EMPTY_ROW))
            continue;
        if (!is_frame) {
            if (headings++ == MAX_HEADINGS || !is_heading(line))
                return reader;
            reader.heading = line;
            if (!reader.doubtful_heading && has_digit(line))
                reader.doubtful_heading = number;
        }
        reader.rest = rest;
        reader.line = number + 1;
    }
    /* Words without any values under them are mistakes, not headings. */
    return headings ? start : reader;
}

static enum step fail_on_empty_cell(const struct text_reader *reader) {
    failure_set(FAILURE_DATA, EMPTY_CELL_MESSAGE);
    fail_on_line(reader, reader->line);
    return STEP_ERROR;
}

static enum step fail_on_error_cell(const struct text_reader *reader, struct span cell) {
    failure_set(FAILURE_DATA,
                "%s looks like a spreadsheet's error, not a number; if it is a comment, put a "
                "space after the first #",
                span_quote(cell));
    fail_on_line(reader, reader->line);
    return STEP_ERROR;
}

static enum step skip_to_value(struct text_reader *reader) {
    struct span *rest = &reader->rest;
    for (unsigned tabs = 0;;) {
        char c = span_peek(*rest);
        if (is_blank(c)) {
            tabs += c == '\t';
            rest->at++;
        } else if (is_delimiter(reader, c)) {
            if (!reader->after_value) /* spreadsheets leave empty rows at the end */
                return reader->line > reader->value_line && reader->value_line &&
                               span_has_only(*rest, ",;\r\n")
                           ? STEP_END
                           : fail_on_empty_cell(reader);
            reader->after_value = false;
            rest->at++;
        } else if (rest->at == rest->end || is_line_end(c) || starts_comment(*rest)) {
            span_take_line(rest);
            if (!span_take_line_end(rest))
                return STEP_END;
            reader->line++;
            reader->after_value = false;
        } else {
            return reader->after_value && tabs > 1 ? fail_on_empty_cell(reader) : STEP_VALUE;
        }
    }
}

/* Takes a quoted cell whole and without its quotes. Stray quotes stay, and spoil the number. */
static struct span take_cell(struct text_reader *reader) {
    struct span *rest = &reader->rest;
    struct span cell = {rest->at, rest->at};
    const char *close = NULL;
    if (*cell.at == '"' || *cell.at == '\'') {
        const char *c = cell.at + 1;
        while (c < rest->end && *c != *cell.at && !is_line_end(*c))
            c++;
        if (c < rest->end && *c == *cell.at)
            rest->at = close = c;
    }
    while (rest->at < rest->end && !ends_value(reader, *rest->at))
        rest->at++;
    cell.end = rest->at;
    return close && close + 1 == cell.end ? trim((struct span){cell.at + 1, close}) : cell;
}

static enum step next_value(struct text_reader *reader, struct span *value) {
    enum step step = skip_to_value(reader);
    if (step != STEP_VALUE)
        return step;
    *value = take_cell(reader);
    if (span_length(*value) == 0)
        return fail_on_empty_cell(reader);
    if (*value->at == '#')
        return fail_on_error_cell(reader, *value);
    reader->after_value = true;
    reader->value_line = reader->line;
    if (comma_separates(reader))
        return STEP_VALUE;
    struct span plain = comma_normalize(*value, reader->comma, reader->plain, sizeof reader->plain);
    if (span_length(plain) == 0) {
        failure_set(FAILURE_DATA, "%s is not a number with %s", span_quote(*value),
                    reader->comma == COMMA_DECIMAL ? "a decimal comma" : "thousands commas");
        fail_on_line(reader, reader->line);
        return STEP_ERROR;
    }
    *value = plain;
    return STEP_VALUE;
}

static bool fail_on_value(const struct text_reader *reader, struct span value) {
    failure_set(FAILURE_DATA, "%s is not a number", span_quote(value));
    if (span_has(value, '\0'))
        failure_advise("a binary file's name must end in .npy, .bin or .raw");
    else if (span_has(value, ','))
        failure_advise("for a comma inside numbers, use --comma decimal or --comma thousands");
    else if (!is_digit(*value.at))
        failure_advise("to skip a line, start it with #");
    return fail_on_line(reader, reader->line);
}

bool text_survey(struct text_reader reader, const struct contents *contents,
                 struct text_survey *survey) {
    *survey = (struct text_survey){.all_integers = true};
    struct ambiguity ambiguity = {.commas_separate = heading_separates_by_commas(reader.heading)};
    struct rows rows = {.named_columns = heading_count_columns(reader.heading)};
    for (;; survey->count++) {
        struct span gap = reader.rest;
        struct span value;
        enum step step = next_value(&reader, &value);
        if (step == STEP_ERROR)
            return false;
        if (step == STEP_END) {
            uint64_t line = 0;
            if (!ambiguity_settle(&ambiguity, &line) || !rows_check(&rows, gap, &line))
                return fail_on_line(&reader, line);
            survey->lines = (struct text_lines){rows.first.values, rows.uneven.line};
            return true;
        }
        enum number_form form = number_form(value);
        if (form == NOT_A_NUMBER)
            return fail_on_value(&reader, value);
        survey->all_integers &= form == NUMBER_INTEGER;
        gap.end = reader.rest.at;
        rows_add_value(&rows, reader.line, gap);
        if (reader.comma == COMMA_UNSTATED)
            ambiguity_weigh_marks(&ambiguity, reader.line, rows.current.values, value, reader.rest);
        if (survey->count % VALUES_BETWEEN_REPORTS == 0) {
            size_t done = (size_t)(reader.rest.at - contents->bytes);
            contents_drop(contents, done);
            progress_reach(done);
        }
    }
}

bool text_read(struct text_reader *reader, vkp_type type, uint64_t count, void *values) {
    uint32_t size = vkp_type_size(type);
    for (uint64_t i = 0; i < count; i++) {
        struct span value;
        if (next_value(reader, &value) != STEP_VALUE)
            return FAIL("%s: the file changed while it was being read", reader->name);
        if (!number_parse(value, type, (char *)values + i * size))
            return fail_on_line(reader, reader->line);
    }
    return true;
}

uint64_t text_line_of(struct text_reader reader, uint64_t position) {
    struct span value;
    do {
        if (next_value(&reader, &value) != STEP_VALUE)
            return 0;
    } while (position-- > 0);
    return reader.line;
}
