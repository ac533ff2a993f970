#define _XOPEN_SOURCE 700

#include "host/reload/process.h"

#include "host/files.h"

#include <SDL_cpuinfo.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool hr_process_start(hr_process *process, const char *const *arguments, const char *log,
                      hr_error *error) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    // A group of its own, so that a compiler's passes can be stopped with it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id;
    int failure =
        posix_spawnp(&id, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    process->id = failure ? 0 : id;
    return !failure || hr_error_set(error, "cannot run %s: %s", arguments[0], strerror(failure));
}

bool hr_process_has_ended(hr_process *process, bool *succeeded) {
    int status;
    pid_t ended = waitpid(process->id, &status, WNOHANG);
    if (!ended) return false;
    *succeeded = ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
    process->id = 0;
    return true;
}

void hr_process_stop(hr_process *process) {
    if (process->id <= 0) return;
    kill(-process->id, SIGTERM);
    waitpid(process->id, NULL, 0);
    process->id = 0;
}

int hr_processor_count(void) {
    return SDL_GetCPUCount();
}

char *hr_temporary_folder_make(hr_error *error) {
    const char *place = getenv("TMPDIR");
    if (!place || !*place) place = "/tmp";
    char *path = hr_path_join(place, "herald-XXXXXX");
    if (mkdtemp(path)) return path;
    hr_error_set(error, "cannot make a folder in %s: %s; set TMPDIR", place, strerror(errno));
    free(path);
    return NULL;
}

static void remove_file(void *folder, const char *name) {
    char *path = hr_path_join(folder, name);
    unlink(path);
    free(path);
}

void hr_temporary_folder_remove(const char *path) {
    hr_folder_list(path, remove_file, (void *)path, &(hr_error){""});
    rmdir(path);
}
