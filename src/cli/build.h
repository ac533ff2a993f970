/// Building a project with CMake.
#ifndef HERALD_CLI_BUILD_H
#define HERALD_CLI_BUILD_H

#include "cli/project.h"

/// Builds `target` in a folder of the project, which is first configured with `options` if it has
/// not been. Null follows the last option. Progress goes to standard error.
bool hr_project_build(hr_project *project, const char *folder, const char *const *options,
                      const char *target);

/// Runs one step of the work in `folder`, or here if that is null.
#define hr_project_step(project, folder, ...)                                       \
    hr_program_run((char *const *)(const char *const[]){__VA_ARGS__, NULL}, folder, \
                   HR_OUTPUT_ASIDE, (project)->error)

#endif
