#include "cli/request.h"

#include "base/pool.h"
#include "commands/commands.h"
#include "formats/number.h"

#include <inttypes.h>
#include <vkprim/segments.h>

enum {
    MAX_REPEAT = 1000000
};

static const char *const op_names[] = {
    [VKP_OP_DEFAULT] = "sum",  [VKP_OP_SUM] = "sum", [VKP_OP_PRODUCT] = "product",
    [VKP_OP_MIN] = "min",      [VKP_OP_MAX] = "max", [VKP_OP_AND] = "and",
    [VKP_OP_OR] = "or",        [VKP_OP_XOR] = "xor", [VKP_OP_ARGMIN] = "argmin",
    [VKP_OP_ARGMAX] = "argmax"};

static const char *const comma_names[] = {
    [COMMA_SEPARATOR] = "separator", [COMMA_DECIMAL] = "decimal", [COMMA_THOUSANDS] = "thousands"};

static const option_set rivals[] = {
    OPT(OP) | OPT(EXPR),          OPT(SEGMENT) | OPT(OFFSETS) | OPT(TOTAL) | OPT(AXIS) | OPT(BY),
    OPT(INDICES) | OPT(SLOT),     OPT(XOR) | OPT(AND),
    OPT(BODY) | OPT(BODY_FILE),   OPT(HELPERS) | OPT(HELPERS_FILE),
    OPT(EXPLAIN) | OPT(EMIT_GLSL)};

/* An option, and those of which it needs one if the command has any of them. */
static const struct {
    option_set option, needs;
} companions[] = {{OPT(EXPR), OPT(IDENTITY)},        {OPT(IDENTITY), OPT(EXPR)},
                  {OPT(COMMUTES), OPT(EXPR)},        {OPT(PER_WORKGROUP), OPT(SIZE)},
                  {OPT(SHARED), OPT(PER_WORKGROUP)}, {OPT(IN), OPT(MAP) | OPT(WHERE) | OPT(SLOT)}};

const char *op_name(vkp_op op) {
    return op_names[op];
}

/* Finds text among names[1] to names[count - 1] whose bits are in allowed. */
static bool choose(struct span text, const char *const *names, size_t count, uint32_t allowed,
                   uint32_t *choice) {
    for (*choice = 1; *choice < count; (*choice)++)
        if (allowed >> *choice & 1U && span_is(text, names[*choice]))
            return true;
    const char *list = NULL;
    for (size_t i = 1; i < count; i++)
        if (allowed >> i & 1U)
            list = list ? pool_format("%s, %s", list, names[i]) : names[i];
    return FAIL_USAGE("%s is not one of %s", span_quote(text), list ? list : "");
}

static bool parse_type(struct span text, uint32_t allowed, vkp_type *type) {
    const char *names[VKP_BF16 + 1] = {0};
    for (vkp_type each = VKP_I8; each < LENGTH(names); each++)
        names[each] = vkp_type_name(each);
    return choose(text, names, LENGTH(names), allowed, type);
}

static bool parse_count(struct span text, uint64_t least, uint64_t most, uint64_t *count) {
    return (number_parse(text, VKP_U64, count) && *count >= least && *count <= most) ||
           FAIL_USAGE("%s is not a whole number from %" PRIu64 " to %" PRIu64, span_quote(text),
                      least, most);
}

static bool parse_option(struct request *request, enum option_id id, struct span text) {
    uint32_t choice = 0;
    bool ok = true;
    switch (id) {
    case OPTION_OP:
        ok = choose(text, op_names, LENGTH(op_names), request->command->ops, &choice);
        request->op = (vkp_op)choice;
        return ok;
    case OPTION_COMMA:
        ok = choose(text, comma_names, LENGTH(comma_names), UINT32_MAX, &choice);
        request->comma = (enum comma_role)choice;
        return ok;
    case OPTION_TYPE:
        return parse_type(text, ELEMENT_TYPES, &request->type);
    case OPTION_ACC:
        return parse_type(text, ELEMENT_TYPES, &request->accumulator);
    case OPTION_INDEX_TYPE:
        return parse_type(text, INTEGER_TYPES, &request->index_type);
    case OPTION_SEGMENT:
        return parse_count(text, 1, VKP_MAX_COUNT, &request->segment);
    case OPTION_AXIS:
        return number_parse(text, VKP_I32, &request->axis) ||
               FAIL_USAGE("%s is not the number of an axis", span_quote(text));
    case OPTION_K:
        return parse_count(text, 1, VKP_MAX_SEGMENTED_COUNT, &request->k);
    case OPTION_SIZE:
        return parse_count(text, 0, VKP_MAX_COUNT, &request->size);
    case OPTION_SHARED:
        return parse_count(text, 0, UINT32_MAX, &request->shared);
    case OPTION_WORKGROUP_SIZE:
        return parse_count(text, 1, UINT32_MAX, &request->workgroup_size);
    case OPTION_REPEAT:
        return parse_count(text, 1, MAX_REPEAT, &request->repeat);
    default:
        return true;
    }
}

static struct span take_field(struct span *text) {
    const char *start = text->at;
    text->at += strcspn(text->at, ":=");
    return (struct span){start, text->at};
}

static bool parse_binding(const struct binding_text *given, struct binding *binding) {
    struct span rest = span_of(given->text);
    struct span name = take_field(&rest);
    bool is_output = given->option == OPTION_OUT;
    binding->option = given->option;
    binding->name = pool_format("%.*s", (int)span_length(name), name.at);
    if (span_take(&rest, ":") && !parse_type(take_field(&rest), ELEMENT_TYPES, &binding->type))
        return false;
    binding->has_count = is_output && span_take(&rest, ":");
    if (binding->has_count && !parse_count(take_field(&rest), 0, VKP_MAX_COUNT, &binding->count))
        return false;
    binding->text = span_take(&rest, "=") ? rest.at : NULL;
    bool complete = binding->text ? *binding->text != '\0' : is_output && rest.at == rest.end;
    return (*binding->name && complete) ||
           FAIL_USAGE("expected %s", option_infos[given->option].argument);
}

static bool check_combination(const struct command *command, option_set given) {
    if (given & ~command->options)
        return FAIL_USAGE("%s has no option %s", command->name,
                          option_spelling(given & ~command->options));
    if (command->required & ~given)
        return FAIL_USAGE("%s needs %s", command->name,
                          option_spelling(command->required & ~given));
    if (command->one_required && !(command->one_required & given))
        return FAIL_USAGE("%s needs %s", command->name, option_spelling(command->one_required));
    for (size_t i = 0; i < LENGTH(rivals); i++) {
        option_set present = given & rivals[i];
        option_set others = present & (present - 1);
        if (others)
            return FAIL_USAGE("%s and %s exclude each other", option_spelling(present),
                              option_spelling(others));
    }
    for (size_t i = 0; i < LENGTH(companions); i++) {
        option_set needs = companions[i].needs & command->options;
        if (given & companions[i].option && needs && !(given & needs))
            return FAIL_USAGE("%s needs %s", option_spelling(companions[i].option),
                              option_spelling(needs));
    }
    return true;
}

static bool check_shape(const struct command *command, const struct arguments *arguments) {
    if (command->operand && !arguments->operand)
        return FAIL_USAGE("%s needs its %s, a file or - for stdin", command->name,
                          command->operand);
    if (!command->operand && arguments->operand)
        return FAIL_USAGE("unexpected %s", span_quote(span_of(arguments->operand)));
    return check_combination(command, arguments->given);
}

bool request_find_command(struct request *request) {
    const char *name = request->arguments.command;
    if (!name)
        return FAIL_USAGE("a command is missing; see vkprim --help");
    request->command = command_named(name);
    return request->command ||
           FAIL_USAGE("unknown command %s; see vkprim --help", span_quote(span_of(name)));
}

bool request_check(struct request *request) {
    const struct arguments *arguments = &request->arguments;
    if (!check_shape(request->command, arguments)) {
        failure_advise("see vkprim %s --help", request->command->name);
        return false;
    }
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (arguments->text[id] && !parse_option(request, id, span_of(arguments->text[id])))
            return FAIL_AT("--%s", option_infos[id].name);
    struct binding **last = &request->bindings;
    for (const struct binding_text *given = arguments->bindings; given; given = given->next) {
        *last = pool_allocate(sizeof **last);
        if (!parse_binding(given, *last))
            return FAIL_AT("--%s %s", option_infos[given->option].name, given->text);
        last = &(*last)->next;
    }
    return true;
}
