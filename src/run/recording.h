/// A run as its arrivals, with hashes along the way. docs/replay.md gives the format.
#ifndef HERALD_RUN_RECORDING_H
#define HERALD_RUN_RECORDING_H

#include "run/arrival.h"

#include <herald/game.h>

#define HR_RECORDING_VERSION 1
/// In bytes.
#define HR_MAX_RECORDING_SIZE (1 << 30)

/// Zero records nothing. The caller checks the stream for errors.
typedef struct hr_recorder {
    FILE *out;
    uint64_t check;
} hr_recorder;

/// `assets` may be null.
void hr_recorder_start(hr_recorder *recorder, FILE *out, const hr_game *game, uint64_t seed,
                       hr_assets *assets);
/// Call it before the arrival runs. It flushes, so that a crash leaves its own cause on file.
void hr_recorder_add(hr_recorder *recorder, const hr_arrival *arrival, const hr_world *world);
/// Writes the last record, and then records nothing more.
void hr_recorder_end(hr_recorder *recorder, const hr_world *world);

typedef enum hr_recording_ending {
    HR_RECORDING_CUT_SHORT,
    HR_RECORDING_WHOLE,
    /// Whole, and the game had failed.
    HR_RECORDING_FAILED
} hr_recording_ending;

/// A place in a recording. A copy plays on from there.
typedef struct hr_playback {
    /// The first asset, the next arrival, and the end of the last.
    const uint8_t *assets, *next, *end;
    uint64_t seed, ticks, last_hash;
    hr_recording_ending ending;
} hr_playback;

/// Checks the whole file. `bytes` must outlive the playback.
bool hr_playback_open(hr_playback *playback, const hr_game *game, const void *bytes, size_t size,
                      hr_error *error);
/// Gives the next arrival and moves past it; false at the end. For a tick, `hash` is the low half
/// of the hash of the state before it.
bool hr_playback_next(hr_playback *playback, hr_arrival *arrival, uint32_t *hash);
/// Visits each asset that "has changed", "has been added" or "has been removed".
void hr_playback_compare_assets(const hr_playback *playback, hr_assets *assets,
                                void (*visit)(void *user, const char *name, const char *change),
                                void *user);

#endif
