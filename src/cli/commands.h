/// The subcommands of `herald`. To add one, declare it here and list it in main.c.
#ifndef HERALD_CLI_COMMANDS_H
#define HERALD_CLI_COMMANDS_H

#include "base/error.h"

typedef struct hr_subcommand {
    const char *name, *arguments;
    /// Indented lines.
    const char *help;
    /// `argv[0]` is the subcommand's name. Returns the exit status: 0, 1 for a failure, or 2 for a
    /// wrong command line. What it puts in `error` is reported.
    int (*run)(int argc, char **argv, hr_error *error);
} hr_subcommand;

extern const hr_subcommand hr_dev_subcommand, hr_preview_subcommand;

#endif
