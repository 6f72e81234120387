/* A command's flags: reading them, and describing them. */
#ifndef TILELAB_ARGUMENTS_H
#define TILELAB_ARGUMENTS_H

#include "cli/commands.h"

/* argv[0] is the command's name. Free the arguments whether or not this succeeds. */
bool arguments_parse(const struct command *command, int argc, char **argv,
                     struct arguments *arguments, struct error *error);
void arguments_free(struct arguments *arguments);

void arguments_print_help(const struct command *command);

#endif
