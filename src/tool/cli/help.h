/* --help, printed from the tables of commands and options. */
#ifndef TOOL_HELP_H
#define TOOL_HELP_H

struct command;

void help_print_overview(void);
void help_print_command(const struct command *command);

#endif
