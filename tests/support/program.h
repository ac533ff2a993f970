/// Scratch files, and running the built programs as a user would.
#ifndef HERALD_TESTS_PROGRAM_H
#define HERALD_TESTS_PROGRAM_H

#include "support/test.h"

/// Moves to a new, empty working directory, which is also HOME, and forgets any display. It is
/// removed when the test program exits.
void enter_scratch_folder(void);

void write_text(const char *path, const char *text);
/// Like all the text that these functions return, it lasts until the test program exits.
const char *read_text(const char *path);
HR_PRINTF(1) const char *format_text(const char *format, ...);
bool file_exists(const char *path);

typedef struct program {
    int process;
    FILE *out, *err;
} program;

typedef struct outcome {
    /// The exit status, or 128 plus the signal that ended the program.
    int status;
    const char *out, *err;
    /// Of `out`, without its line end.
    const char *last_line;
} outcome;

/// `run_program(BIN_DIR "/shooter", "--headless", "--ticks", "60")`. One that runs for two minutes
/// is ended.
#define run_program(...) finish_program(start_program(__VA_ARGS__))
#define start_program(...) start_arguments((const char *const[]){__VA_ARGS__, NULL}, NULL)

/// Runs a game of the test's own in a child process: `run_game(&pong, "--headless")`.
#define run_game(game, ...) finish_program(start_game(game, __VA_ARGS__))
#define start_game(game, ...) \
    start_arguments((const char *const[]){(game)->name, __VA_ARGS__, NULL}, game)

program start_arguments(const char *const *arguments, const hr_game *game);
/// Runs a function of the test's own in a child process. It returns the exit status.
program start_function(int (*function)(void));
outcome finish_program(program running);
/// Waits until the program has written `part` to its standard output, and returns all of that.
const char *await_output(program running, const char *part);
/// The same, but what it had written before this call does not count.
void await_new_output(program running, const char *part);

/// Shows standard error if the status is not 0.
#define assert_succeeds(result) assert_succeeds_at(result, __FILE__, __LINE__)
outcome assert_succeeds_at(outcome result, const char *file, int line);
/// The status is from 1 to 125, and standard error holds `part`.
#define assert_refused(result, part) assert_refused_at(result, part, __FILE__, __LINE__)
void assert_refused_at(outcome result, const char *part, const char *file, int line);

#endif
