/// Projects made by the herald command.
#ifndef HERALD_TESTS_PROJECT_H
#define HERALD_TESTS_PROJECT_H

#include "support/program.h"

/// Runs `herald init demo` with that template, and enters the project.
void enter_project(const char *herald, const char *template);

/// Runs every generator, in each of its forms, in a project from the smallest template.
void run_every_generator(const char *herald);

#endif
