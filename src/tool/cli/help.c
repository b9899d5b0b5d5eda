#include "cli/help.h"

#include "base/pool.h"
#include "cli/request.h"
#include "commands/commands.h"

#include <stdio.h>

static const char *describe_ops(uint32_t ops) {
    const char *list = "one of";
    for (vkp_op op = VKP_OP_SUM; op <= VKP_OP_ARGMAX; op++)
        if (ops >> op & 1U)
            list = pool_format("%s %s", list, op_name(op));
    return list;
}

static void print_options(option_set options, uint32_t ops) {
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_info *info = &option_infos[id];
        if (options >> id & 1U)
            printf("  %-26s %s\n",
                   pool_format("%s--%s %s", id == OPTION_OUTPUT ? "-o, " : "", info->name,
                               info->argument ? info->argument : ""),
                   id == OPTION_OP ? describe_ops(ops) : info->help);
    }
}

void help_print_overview(void) {
    puts("Usage: vkprim COMMAND [OPTION]... [FILE]\n\n"
         "Runs Vulkan compute primitives on .npy, raw (.bin, .raw) and text files.\n\n"
         "Commands:");
    for (const struct command *command = commands; command->name; command++)
        printf("  %-11s %s\n", command->name, command->summary);
    puts("\nOptions for a whole run:");
    print_options(RUN_OPTIONS | OPT(HELP) | OPT(VERSION), 0);
    puts("\nExit status: 0 success, 1 bad data or a device failure, 2 bad usage.\n\n"
         "Example:\n"
         "  seq 100 | vkprim reduce -");
}

void help_print_command(const struct command *command) {
    printf("Usage: vkprim %s %s\n\n%s.\n%s", command->name, command->synopsis, command->summary,
           command->details);
    if (command->options)
        puts("\nOptions:");
    print_options(command->options, command->ops);
    printf("\nExample:\n  %s\n", command->example);
}
