/// Folders for files that last only as long as a job.
#ifndef HERALD_HOST_TEMPORARY_H
#define HERALD_HOST_TEMPORARY_H

#include "base/error.h"

/// A new folder that only this user can enter, to be freed. Null on failure.
char *hr_temporary_folder_make(hr_error *error);
/// With the files in it.
void hr_temporary_folder_remove(const char *path);

#endif
