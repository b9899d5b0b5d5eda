#include "cli/options.h"

#include "base/pool.h"
#include "base/span.h"

#include <getopt.h>
#include <stdlib.h>

#define OPTION_INFO(id, name, argument, help) {name, argument, help},
const struct option_info option_infos[OPTION_COUNT] = {OPTIONS(OPTION_INFO)};

/* What getopt_long returns, beside the short options' letters. */
enum {
    CODE_PLAIN_WORD = 1,
    CODE_FIRST_LONG = 256
};

const char *option_spelling(option_set options) {
    return pool_format("--%s", option_infos[__builtin_ctzll(options)].name);
}

static const struct option *long_options(void) {
    static struct option table[OPTION_COUNT + 1];
    for (int id = 0; id < OPTION_COUNT && !table[id].name; id++)
        table[id] = (struct option){option_infos[id].name,
                                    option_infos[id].argument ? required_argument : no_argument,
                                    NULL, CODE_FIRST_LONG + id};
    return table;
}

static bool add_plain_word(struct arguments *arguments, const char *word) {
    if (arguments->operand)
        return FAIL_USAGE("unexpected %s after %s; a command takes one file, and GLSL needs quotes",
                          span_quote(span_of(word)), span_quote(span_of(arguments->operand)));
    *(arguments->command ? &arguments->operand : &arguments->command) = word;
    return true;
}

static bool add_option(struct arguments *arguments, enum option_id id, const char *text) {
    option_set option = (option_set)1 << id;
    if (text && !*text)
        return FAIL_USAGE("%s is empty", option_spelling(option));
    if (option & BINDING_OPTIONS) {
        struct binding_text **last = &arguments->bindings;
        while (*last)
            last = &(*last)->next;
        *last = pool_allocate(sizeof **last);
        **last = (struct binding_text){id, text, NULL};
    } else if (arguments->text[id]) {
        return FAIL_USAGE("%s is given twice", option_spelling(option));
    }
    arguments->given |= option;
    arguments->text[id] = text;
    return true;
}

static bool add_code(struct arguments *arguments, int code, const char *word) {
    switch (code) {
    case CODE_PLAIN_WORD:
        return add_plain_word(arguments, optarg);
    case 'o':
        return add_option(arguments, OPTION_OUTPUT, optarg);
    case 'h':
        return add_option(arguments, OPTION_HELP, NULL);
    case ':':
        return FAIL_USAGE("%s needs a value", word);
    case '?':
        if (optopt >= CODE_FIRST_LONG)
            return FAIL_USAGE("--%s takes no value", option_infos[optopt - CODE_FIRST_LONG].name);
        return FAIL_USAGE("unknown option %s; see vkprim --help", span_quote(span_of(word)));
    default:
        return add_option(arguments, (enum option_id)(code - CODE_FIRST_LONG), optarg);
    }
}

bool options_parse(int count, char *const *words, struct arguments *arguments) {
    *arguments = (struct arguments){0};
    static char program[] = "vkprim";
    char **vector = resize(NULL, ((size_t)count + 2) * sizeof *vector);
    vector[0] = program;
    memcpy(vector + 1, words, (size_t)count * sizeof *vector);
    vector[++count] = NULL;

    bool ok = true;
    optind = 0; /* This makes getopt_long forget the previous job line. */
    while (ok) {
        const char *word = vector[optind ? optind : 1];
        int code = getopt_long(count, vector, "-:ho:", long_options(), NULL);
        if (code == -1)
            break;
        ok = add_code(arguments, code, word);
    }
    for (; ok && optind < count; optind++) /* after "--" */
        ok = add_plain_word(arguments, vector[optind]);
    free(vector);
    /* This replaces any complaint about the names after it. */
    if (arguments->command && strcmp(arguments->command, TEMPORARY_KEYWORD) == 0)
        return FAIL_USAGE("%s can only start a line of a job file; see vkprim merge --help",
                          TEMPORARY_KEYWORD);
    return ok;
}
