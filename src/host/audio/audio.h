/// What a running game sounds like: on the sound device, or in a WAV file.
#ifndef HERALD_HOST_AUDIO_AUDIO_H
#define HERALD_HOST_AUDIO_AUDIO_H

#include "assets/assets.h"

#include <herald/world.h>

typedef struct hr_audio hr_audio;

/// Null if there is no device. The functions below accept null, and then do nothing.
hr_audio *hr_audio_open_device(hr_assets *assets, int tick_rate);
/// Writes what each tick sounds like, the same bytes on every run.
hr_audio *hr_audio_open_file(hr_assets *assets, int tick_rate, const char *path, hr_error *error);

/// Frees it, and completes its file if `keep` is set. False if that fails.
bool hr_audio_close(hr_audio *audio, bool keep, hr_error *error);

/// Offer it each request that leaves the root, except while ticks are simulated again.
void hr_audio_take_request(hr_audio *audio, const hr_context *ctx, hr_message message);

/// Ends all that is playing. The loops come back with the next `hr_audio_follow`.
void hr_audio_silence(hr_audio *audio);

/// Call it after each event, and after a restore. It makes the loops match the state, and starts
/// what was requested.
void hr_audio_follow(hr_audio *audio, hr_world *world);

#endif
