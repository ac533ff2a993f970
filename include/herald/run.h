/// Running a game as a program. docs/running.md describes the options that every game gets.
#ifndef HERALD_RUN_H
#define HERALD_RUN_H

#include <herald/game.h>

HR_BEGIN_C

/// Plays the game, in a window or headless as the command line asks, until it quits. Returns the
/// exit status: 0, 1 if the game or a file failed, or 2 for a bad option.
///
///     int main(int argc, char **argv) {
///         return hr_run(&pong, argc, argv);
///     }
int hr_run(const hr_game *game, int argc, char **argv);

/// Says that the program was built with the folder NAME-assets, so that `hr_run` refuses to start
/// without it. `herald_add_game` and `herald_add_assets` write this line.
#define HR_NEEDS_ASSETS(name)                          \
    HR_AT_LOAD(hr_register_needed_assets) {            \
        static hr_needed_assets needed = {name, NULL}; \
        hr_needed_assets_register(&needed);            \
    }                                                  \
    HR_PP_END

typedef struct hr_needed_assets {
    const char *name;
    struct hr_needed_assets *next_registered;
} hr_needed_assets;

void hr_needed_assets_register(hr_needed_assets *needed);

HR_END_C

#endif
