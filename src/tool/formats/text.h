/* Numbers as people type them and spreadsheets save them. A text is read twice: text_survey checks
 * and counts it, and text_read converts it. */
#ifndef TOOL_TEXT_H
#define TOOL_TEXT_H

#include "base/contents.h"
#include "formats/comma.h"

#include <vkprim/types.h>

struct text_reader {
    const char *name;
    struct span rest;
    uint64_t line;
    uint64_t value_line; /* of the value that was read last, or 0 */
    enum comma_role comma;
    bool after_value;          /* on this line, with nothing but blanks since */
    struct span heading;       /* the last one above the values, or empty */
    uint64_t doubtful_heading; /* the first skipped line with a digit, or 0 */
    char plain[128];           /* the last value, if its commas had to be rewritten */
};

/* How the values are spread over the lines. */
struct text_lines {
    uint64_t width;  /* the values on the first line */
    uint64_t uneven; /* the first line with another number of values, or 0 */
};

struct text_survey {
    struct text_lines lines;
    uint64_t count;
    bool all_integers;
};

/* Steps past the headings. The reader borrows name and contents, and can be copied. */
struct text_reader text_open(const char *name, const struct contents *contents,
                             enum comma_role comma);

bool text_survey(struct text_reader reader, const struct contents *contents,
                 struct text_survey *survey);

/* Converts the next count values, which the survey has found to be there. */
bool text_read(struct text_reader *reader, vkp_type type, uint64_t count, void *values);

/* The line of the value at a position, or 0 if there is none. */
uint64_t text_line_of(struct text_reader reader, uint64_t position);

#endif
