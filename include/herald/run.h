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

HR_END_C

#endif
