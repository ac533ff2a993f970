#include "host/reload/errand.h"

#include "base/memory.h"

#include <SDL_thread.h>
#include <SDL_timer.h>
#include <stdatomic.h>

enum { MILLISECONDS_BETWEEN_STEPS = 2 };

struct hr_errand {
    bool (*step)(void *user);
    void *user;
    SDL_Thread *thread;
    atomic_bool is_done, is_dropped;
};

static int work(void *user) {
    hr_errand *errand = user;
    while (!errand->is_dropped && !errand->step(errand->user))
        SDL_Delay(MILLISECONDS_BETWEEN_STEPS);
    errand->is_done = true;
    return 0;
}

hr_errand *hr_errand_start(bool (*step)(void *user), void *user) {
    hr_errand *errand = hr_alloc(sizeof *errand);
    errand->step = step;
    errand->user = user;
    errand->thread = SDL_CreateThread(work, "errand", errand);
    return errand;
}

bool hr_errand_is_done(hr_errand *errand) {
    // Where there are no threads, asking is what moves it on.
    if (!errand->thread && !errand->is_done) errand->is_done = errand->step(errand->user);
    return errand->is_done;
}

void hr_errand_free(hr_errand *errand) {
    if (!errand) return;
    errand->is_dropped = true;
    SDL_WaitThread(errand->thread, NULL);
    free(errand);
}
