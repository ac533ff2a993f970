/// Keeps a shared library up to date with a game's C files, without ever waiting for the compiler.
#ifndef HERALD_CLI_DEV_BUILD_H
#define HERALD_CLI_DEV_BUILD_H

#include "base/error.h"

#include <stddef.h>

typedef struct hr_build hr_build;

/// Of each folder after the first, main.c is left out. They must outlive the build. Null on
/// failure.
hr_build *hr_build_create(char *const *folders, size_t count, hr_error *error);
/// Stops the compiler, and removes all that it made. Accepts null.
void hr_build_free(hr_build *build);

typedef struct hr_build_news {
    /// A new file, which lasts until the next call; or null.
    const char *library;
    /// How many files were compiled for it.
    int compiled;
    /// The start of the first error, or empty. All of it has gone to the terminal.
    hr_error failure;
    /// The failure is not the game's: there is no compiler, say.
    bool is_hopeless;
} hr_build_news;

/// Call it often. True when a build has ended. One that a later save overtook brings no news.
bool hr_build_poll(hr_build *build, hr_build_news *news);

#endif
