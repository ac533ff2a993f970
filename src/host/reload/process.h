/// Other programs, run with no shell and without waiting for them, and a folder for their output.
#ifndef HERALD_HOST_RELOAD_PROCESS_H
#define HERALD_HOST_RELOAD_PROCESS_H

#include "base/error.h"

/// Zero is none.
typedef struct hr_process {
    int id;
} hr_process;

/// `arguments` ends with null, and its first is looked for on the PATH. All that the program writes
/// goes to the file `log`.
bool hr_process_start(hr_process *process, const char *const *arguments, const char *log,
                      hr_error *error);
/// False while it runs. Otherwise `process` becomes zero.
bool hr_process_has_ended(hr_process *process, bool *succeeded);
/// Ends it with all that it has started, and waits.
void hr_process_stop(hr_process *process);

/// How many programs can run at once.
int hr_processor_count(void);

/// A new folder that only this user can enter, to be freed. Null on failure.
char *hr_temporary_folder_make(hr_error *error);
/// With the files in it.
void hr_temporary_folder_remove(const char *path);

#endif
