#include "formats/job.h"

#include "parser_test.h"

#include <inttypes.h>

/* Gives each command as its line number and its words in brackets. */
static bool split(const char *text, const char **commands) {
    struct job_reader reader = job_open(span_of(text));
    struct job_command command;
    *commands = "";
    while (job_next(&reader, &command)) {
        if (command.word_count == 0)
            return true;
        *commands = pool_format("%s%" PRIu64, *commands, command.line);
        for (int i = 0; i < command.word_count; i++)
            *commands = pool_format("%s[%s]", *commands, command.words[i]);
    }
    return FAIL_AT("%" PRIu64, command.line);
}

static void splits_as_a_shell_would(void **state) {
    (void)state;
    static const struct {
        const char *text, *commands;
    } cases[] = {
        {"", ""},
        {"a  b\tc", "1[a][b][c]"},
        {"\n# it's a comment\r\n a # b\r\n\r\nc#d\n", "3[a]5[c#d]"},
        {"'a \"b' \"c 'd\" e'f g'h '' '#'", "1[a \"b][c 'd][ef gh][][#]"},
        {"a\\ b \\' '\\n' \"\\\" \\n \\\\\"", "1[a b]['][\\n][\" \\n \\]"},
        {"a \\\n b\\\r\nc\nd", "1[a][bc]4[d]"},
        {"a 'b\r\n# c'\nd", "1[a][b\n# c]3[d]"},
        {"$HOME `x` * ~ a;b >c", "1[$HOME][`x`][*][~][a;b][>c]"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const char *commands = "";
        assert_accepted(split(cases[i].text, &commands), cases[i].text);
        assert_string_equal(commands, cases[i].commands);
    }
}

static void refuses_broken_lines(void **state) {
    (void)state;
    const char *commands = "";
    assert_refused(split("a\nb 'c\nd\n", &commands), "an open quote", "2: the quote '");
    const char *line = "";
    for (int i = 0; i <= MAX_JOB_WORDS; i++)
        line = pool_format("%s w", line);
    assert_refused(split(line, &commands), "a long line", "at most 256 words");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_as_a_shell_would),
        cmocka_unit_test(refuses_broken_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
