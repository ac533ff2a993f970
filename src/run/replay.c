// Feeds a runner from a recording, and holds it to the recording's hashes.
#include "model/state.h"
#include "model/state_file.h"
#include "run/admit.h"

#include <inttypes.h>

/// The first by name, so that every build says the same.
static const hr_schema *find_changed_type(hr_runner *runner) {
    bool *is_held = hr_world_held_types(runner->world);
    const hr_schema *first = NULL;
    for (const hr_schema *schema = NULL; (schema = hr_schema_next(schema));)
        if (is_held[schema->id] && !hr_playback_knows_type(runner->options.playback, schema) &&
            (!first || strcmp(schema->name, first->name) < 0))
            first = schema;
    free(is_held);
    return first;
}

/// A hash that differs shows a divergence only if both builds describe the state alike.
static void judge_difference(hr_runner *runner) {
    const hr_schema *changed = find_changed_type(runner);
    const char *release = runner->options.playback->release;
    hr_error error;
    if (changed) {
        hr_error_set(&error, "the type %s is new or has changed", changed->name);
    } else if (strcmp(release, hr_release()) != 0) {
        hr_error_set(&error, "Herald has changed from %.20s to %s", release, hr_release());
    } else {
        hr_error_set(&error,
                     "the replay first differs from the recording at tick %" PRIu64
                     "; the game has "
                     "changed, or keeps state outside the engine, which --check-sync finds",
                     runner->clock);
        hr_world_stop(runner->world, &error);
        return;
    }
    hr_error_set(&runner->unchecked,
                 "%s since the recording was made, so from tick %" PRIu64 " on the replay cannot "
                 "be checked against it",
                 error.text, runner->clock);
}

/// `bits` are those of the hash that were recorded. False if that has stopped the world.
static bool check_hash(hr_runner *runner, uint64_t recorded, uint64_t bits) {
    if (!runner->unchecked.text[0] && recorded != (hr_world_hash(runner->world) & bits))
        judge_difference(runner);
    return !hr_world_error(runner->world);
}

/// False after a tick, and when there is no more to play.
static bool play_next(hr_runner *runner, bool only_a_reply) {
    hr_playback rest = *runner->options.playback;
    hr_recorded next;
    if (!hr_playback_next(&rest, &next)) return false;
    hr_arrival arrival = next.arrival;
    bool has_failed = hr_world_error(runner->world);
    // The inspector may have taken the game back from a failure.
    if (has_failed && !(runner->timeline.ends_in_failure && arrival.kind == HR_ARRIVAL_REWIND))
        return false;
    // A game that has quit is given what is left, which shows whether it should have.
    if (only_a_reply && !arrival.is_reply && !runner->has_quit && !has_failed) return false;
    *runner->options.playback = rest;
    if (arrival.kind == HR_ARRIVAL_MESSAGE)
        arrival.to = hr_address_find(runner->world, next.receiver);
    if (arrival.kind != HR_ARRIVAL_TICK || check_hash(runner, next.hash, UINT32_MAX))
        hr_runner_insist(runner, &arrival);
    return arrival.kind != HR_ARRIVAL_TICK;
}

void hr_replay_replies(hr_runner *runner) {
    while (play_next(runner, true)) continue;
    const hr_playback *playback = runner->options.playback;
    if (playback->next != playback->end || hr_world_error(runner->world)) return;
    runner->is_replaying = false;
    if (playback->ending == HR_RECORDING_WHOLE) check_hash(runner, playback->last_hash, UINT64_MAX);
}

void hr_replay_tick(hr_runner *runner) {
    while (play_next(runner, false)) continue;
    hr_replay_replies(runner);
}
