/// Work that mostly waits, on a thread of its own, so that it never waits for a frame as well.
#ifndef HERALD_HOST_RELOAD_ERRAND_H
#define HERALD_HOST_RELOAD_ERRAND_H

#include <stdbool.h>

typedef struct hr_errand hr_errand;

/// Calls `step` every few milliseconds until it returns true. Until then, or until the errand is
/// freed, all that `step` touches is that thread's.
hr_errand *hr_errand_start(bool (*step)(void *user), void *user);
bool hr_errand_is_done(hr_errand *errand);
/// Waits for the step that is running. Accepts null.
void hr_errand_free(hr_errand *errand);

#endif
