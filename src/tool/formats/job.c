#include "formats/job.h"

#include "base/pool.h"

struct job_reader job_open(struct span text) {
    /* The words fit in as many bytes as the text has, plus one: removing quotes only shortens a
     * word, and its null takes the place of the blank after it. */
    return (struct job_reader){text, 1, pool_allocate(span_length(text) + 1)};
}

static bool take_line_end(struct job_reader *reader) {
    bool taken = span_take_line_end(&reader->rest);
    reader->line += taken;
    return taken;
}

static bool take_continuation(struct job_reader *reader) {
    struct span *rest = &reader->rest;
    if (span_length(*rest) < 2 || rest->at[0] != '\\' || !is_line_end(rest->at[1]))
        return false;
    rest->at++;
    return take_line_end(reader);
}

/* quote is the quote that is open, or a null. */
static void take_backslash(struct job_reader *reader, char quote) {
    struct span *rest = &reader->rest;
    if (quote != '\'' && span_length(*rest) >= 2 && *rest->at == '\\' &&
        (!quote || is_one_of(rest->at[1], "\"\\$`")))
        rest->at++;
}

static bool take_word(struct job_reader *reader) {
    struct span *rest = &reader->rest;
    char quote = '\0';
    while (rest->at < rest->end && (quote || !is_one_of(*rest->at, " \t\r\n"))) {
        if (quote != '\'' && take_continuation(reader))
            continue;
        if (quote ? *rest->at == quote : is_one_of(*rest->at, "'\"")) {
            quote = (char)(quote ? 0 : *rest->at);
            rest->at++;
        } else if (take_line_end(reader)) {
            *reader->free_space++ = '\n';
        } else {
            take_backslash(reader, quote);
            if (*rest->at == '\0')
                return FAIL_USAGE("a job file is text, and this line has a null byte");
            *reader->free_space++ = *rest->at++;
        }
    }
    *reader->free_space++ = '\0';
    return !quote || FAIL_USAGE("the quote %c is never closed", quote);
}

bool job_next(struct job_reader *reader, struct job_command *command) {
    struct span *rest = &reader->rest;
    command->word_count = 0;
    while (rest->at < rest->end) {
        if (command->word_count == 0)
            command->line = reader->line;
        if (span_take(rest, " ") || span_take(rest, "\t") || take_continuation(reader))
            continue;
        if (*rest->at == '#') {
            span_take_line(rest);
        } else if (take_line_end(reader)) {
            if (command->word_count > 0)
                break;
        } else if (command->word_count == MAX_JOB_WORDS) {
            return FAIL_USAGE("a line may have at most %d words", MAX_JOB_WORDS);
        } else {
            command->words[command->word_count++] = reader->free_space;
            if (!take_word(reader))
                return false;
        }
    }
    return true;
}
