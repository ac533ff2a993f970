#define _XOPEN_SOURCE 700

#include "host/programs.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// As shells have it.
enum { CANNOT_RUN = 127 };

static void redirect(hr_program_output output) {
    if (output == HR_OUTPUT_ASIDE) dup2(STDERR_FILENO, STDOUT_FILENO);
    if (output != HR_OUTPUT_ERRORS && output != HR_OUTPUT_HIDDEN) return;
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    if (output == HR_OUTPUT_HIDDEN) dup2(nowhere, STDERR_FILENO);
}

bool hr_program_run(char *const *arguments, const char *folder, hr_program_output output,
                    hr_error *error) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        redirect(output);
        if (!folder || chdir(folder) == 0) execvp(arguments[0], arguments);
        _exit(CANNOT_RUN);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return hr_error_set(error, "cannot run %s: %s", arguments[0], strerror(errno));
    if (WIFSIGNALED(status))
        return hr_error_set(error, "%s was ended by signal %d", arguments[0], WTERMSIG(status));
    if (WEXITSTATUS(status) == CANNOT_RUN)
        return hr_error_set(error, "cannot run %s; is it installed, and on the PATH?",
                            arguments[0]);
    return WEXITSTATUS(status) == 0 ||
           hr_error_set(error, "%s failed, for the reason above", arguments[0]);
}

void hr_program_become(char *const *arguments, hr_error *error) {
    fflush(NULL);
    execvp(arguments[0], arguments);
    hr_error_set(error, "cannot run %s: %s", arguments[0], strerror(errno));
}

bool hr_program_has_symbol(const char *name) {
    void *program = dlopen(NULL, RTLD_LAZY);
    bool found = program && dlsym(program, name);
    if (program) dlclose(program);
    return found;
}
