/// A run as its arrivals, with hashes along the way. docs/replay.md gives the format.
#ifndef HERALD_RUN_RECORDING_H
#define HERALD_RUN_RECORDING_H

#include "run/address.h"
#include "run/arrival.h"

#include <herald/game.h>

#define HR_RECORDING_VERSION 1
/// In bytes.
#define HR_MAX_RECORDING_SIZE (1 << 30)

/// The release of Herald that this is, as in "1.2.0".
const char *hr_release(void);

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
    /// The record of types, the first asset, the next arrival, and the end of the last.
    const uint8_t *types, *assets, *next, *end;
    /// Of the Herald that recorded it.
    const char *release;
    uint64_t seed, ticks, last_hash;
    hr_recording_ending ending;
} hr_playback;

typedef struct hr_recorded {
    /// All but its `to`.
    hr_arrival arrival;
    /// Of a message.
    hr_address receiver;
    /// For a tick, the low half of the hash of the state before it.
    uint32_t hash;
} hr_recorded;

/// Checks the whole file. `bytes` must outlive the playback.
bool hr_playback_open(hr_playback *playback, const hr_game *game, const void *bytes, size_t size,
                      hr_error *error);
/// Gives the next arrival and moves past it; false at the end.
bool hr_playback_next(hr_playback *playback, hr_recorded *next);
/// Whether the build that recorded it had the type, declared as it is now.
bool hr_playback_knows_type(const hr_playback *playback, const hr_schema *schema);
/// Visits each asset that "has changed", "has been added" or "has been removed".
void hr_playback_compare_assets(const hr_playback *playback, hr_assets *assets,
                                void (*visit)(void *user, const char *name, const char *change),
                                void *user);

#endif
