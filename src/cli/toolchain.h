/// The compiler, and where Herald's own files are, for the subcommands that build a game.
#ifndef HERALD_CLI_TOOLCHAIN_H
#define HERALD_CLI_TOOLCHAIN_H

#include "base/error.h"
#include "base/memory.h"

/// The folder above this program's, to be freed: a prefix, or a build folder laid out as one.
char *hr_toolchain_prefix(void);

/// The folder that holds herald/herald.h, found from where this program is; to be freed. Null if
/// there is none.
char *hr_toolchain_headers(hr_error *error);

/// A program and its arguments, which it owns. Zero is empty; otherwise null follows the last.
typedef HR_VECTOR(char *) hr_command_line;

void hr_command_line_release(hr_command_line *line);

#define hr_command_line_add(line, ...) \
    hr_command_line_add_all(line, (const char *const[]){__VA_ARGS__, NULL})
void hr_command_line_add_all(hr_command_line *line, const char *const *arguments);
/// Adds the words of an environment variable. A backslash keeps a space inside a word.
void hr_command_line_add_variable(hr_command_line *line, const char *name);

/// Starts a line with CC, or else `cc`.
hr_command_line hr_toolchain_compiler(void);

/// The option with which the compiler shows an error on the user's line, without the macros that
/// it passed through, or "". gcc and clang each refuse the other's, so this tries them.
const char *hr_toolchain_brief_errors(void);

#endif
