/// What the generators and `remove` share.
#ifndef HERALD_CLI_GENERATE_GENERATE_H
#define HERALD_CLI_GENERATE_GENERATE_H

#include "cli/arguments.h"
#include "cli/generate/wiring.h"

/// Reads the command line, opens the project, lets `change` work on it, and writes the result.
/// Returns the exit status.
int hr_generator_run(hr_arguments arguments, int argc, char **argv,
                     void (*change)(hr_project *project, const hr_arguments *arguments),
                     hr_error *error);

/// Whether a generator made `file` for the layer or component `name` of `scene`, or of any scene if
/// that is null. The file's own `name` is then the type's, which may be longer.
bool hr_file_is_child(hr_project *project, const hr_project_file *file, const char *scene,
                      const char *name);

/// A new state: the name of its view, that function, and its row of the table.
typedef struct hr_state_code {
    const char *view, *function, *row;
} hr_state_code;

hr_state_code hr_state_code_of(const hr_host *host, const char *name);

#endif
