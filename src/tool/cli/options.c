#include "cli/options.h"

#include "base/pool.h"
#include "base/span.h"
#include "commands/commands.h"

#define OPTION_INFO(id, name, argument, help) {name, argument, help},
const struct option_info option_infos[OPTION_COUNT] = {OPTIONS(OPTION_INFO)};

static enum option_id first_option(option_set options) {
    enum option_id lowest = 0;
    while (!(options >> lowest & 1U))
        lowest++;
    return lowest;
}

const char *option_spelling(option_set options) {
    return pool_format("--%s", option_infos[first_option(options)].name);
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

struct words {
    char *const *next, *const *end;
};

static bool refuse_option(const char *word) {
    return FAIL_USAGE("unknown option %s; see vkprim --help", span_quote(span_of(word)));
}

/* The value is the one attached to the word, or else the next word. */
static bool add_option_with_value(struct arguments *arguments, enum option_id id, const char *word,
                                  const char *attached, struct words *rest) {
    if (!attached && rest->next == rest->end)
        return FAIL_USAGE("%s needs a value", word);
    return add_option(arguments, id, attached ? attached : *rest->next++);
}

/* A name may be cut short. Where it fits several options, the command's own decide. */
static bool find_long_option(const struct command *command, const char *name, size_t length,
                             enum option_id *found) {
    option_set whole = 0;
    option_set fitting = 0;
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        if (strncmp(option_infos[id].name, name, length) != 0)
            continue;
        fitting |= (option_set)1 << id;
        if (option_infos[id].name[length] == '\0')
            whole |= (option_set)1 << id;
    }
    if (whole)
        fitting = whole;
    option_set own = fitting & (command ? command->options : RUN_OPTIONS);
    if (own)
        fitting = own;
    if (!fitting || (!whole && fitting & (fitting - 1)))
        return false;
    *found = first_option(fitting);
    return true;
}

static bool add_long_option(struct arguments *arguments, const char *word, struct words *rest) {
    const char *name = word + strlen("--");
    size_t length = strcspn(name, "=");
    const char *attached = name[length] ? name + length + 1 : NULL;
    enum option_id id = 0;
    if (!find_long_option(command_named(arguments->command), name, length, &id))
        return refuse_option(word);
    if (option_infos[id].argument)
        return add_option_with_value(arguments, id, word, attached, rest);
    return attached ? FAIL_USAGE("--%s takes no value", option_infos[id].name)
                    : add_option(arguments, id, NULL);
}

static bool add_short_options(struct arguments *arguments, const char *word, struct words *rest) {
    for (const char *letter = word + 1; *letter; letter++) {
        if (*letter == 'o')
            return add_option_with_value(arguments, OPTION_OUTPUT, word,
                                         letter[1] ? letter + 1 : NULL, rest);
        if (!(*letter == 'h' ? add_option(arguments, OPTION_HELP, NULL) : refuse_option(word)))
            return false;
    }
    return true;
}

/* The rules are those of getopt_long, which Windows lacks. */
bool options_parse(int count, char *const *words, struct arguments *arguments) {
    *arguments = (struct arguments){0};
    bool ok = true;
    bool options_ended = false;
    for (struct words rest = {words, words + count}; ok && rest.next < rest.end;) {
        const char *word = *rest.next++;
        if (options_ended || word[0] != '-' || word[1] == '\0')
            ok = add_plain_word(arguments, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            ok = (word[1] == '-' ? add_long_option : add_short_options)(arguments, word, &rest);
    }
    /* This replaces any complaint about the names after it. */
    if (arguments->command && strcmp(arguments->command, TEMPORARY_KEYWORD) == 0)
        return FAIL_USAGE("%s can only start a line of a job file; see vkprim merge --help",
                          TEMPORARY_KEYWORD);
    return ok;
}
