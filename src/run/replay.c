// Feeds a runner from a recording, and holds it to the recording's hashes.
#include "model/state.h"
#include "run/admit.h"

#include <inttypes.h>

static void diverge(hr_runner *runner) {
    hr_error error;
    hr_error_set(&error,
                 "the replay first differs from the recording at tick %" PRIu64 "; the game has "
                 "changed, or keeps state outside the engine, which --check-sync finds",
                 runner->clock);
    hr_world_stop(runner->world, &error);
}

/// False after a tick, and when there is no more to play.
static bool play_next(hr_runner *runner, bool only_a_reply) {
    hr_playback rest = *runner->options.playback;
    hr_arrival arrival;
    uint32_t hash = 0;
    if (!hr_playback_next(&rest, &arrival, &hash)) return false;
    bool has_failed = hr_world_error(runner->world);
    // The inspector may have taken the game back from a failure.
    if (has_failed && !(runner->timeline.ends_in_failure && arrival.kind == HR_ARRIVAL_REWIND))
        return false;
    // A game that has quit is given what is left, which shows whether it should have.
    if (only_a_reply && !arrival.is_reply && !runner->has_quit && !has_failed) return false;
    *runner->options.playback = rest;
    if (arrival.kind == HR_ARRIVAL_TICK && hash != (uint32_t)hr_world_hash(runner->world))
        diverge(runner);
    else
        hr_runner_insist(runner, &arrival);
    return arrival.kind != HR_ARRIVAL_TICK;
}

void hr_replay_replies(hr_runner *runner) {
    while (play_next(runner, true)) continue;
    const hr_playback *playback = runner->options.playback;
    if (playback->next != playback->end || hr_world_error(runner->world)) return;
    runner->is_replaying = false;
    if (playback->ending == HR_RECORDING_WHOLE &&
        playback->last_hash != hr_world_hash(runner->world))
        diverge(runner);
}

void hr_replay_tick(hr_runner *runner) {
    while (play_next(runner, false)) continue;
    hr_replay_replies(runner);
}
