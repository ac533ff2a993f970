/// Where OpenAL's mix goes: to the sound device, or into memory.
#ifndef HERALD_HOST_AUDIO_OUTPUT_H
#define HERALD_HOST_AUDIO_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The form of what is rendered into memory: 16-bit samples, left then right.
#define HR_AUDIO_RATE 48000
#define HR_AUDIO_CHANNELS 2

typedef struct hr_audio_output hr_audio_output;

/// Null, with nothing printed, if there is no such device.
hr_audio_output *hr_audio_output_open(bool in_memory);
void hr_audio_output_close(hr_audio_output *output);

/// OpenAL's calls act on the output that was selected last.
void hr_audio_output_select(hr_audio_output *output);

/// Whether its device has gone, as when a headset is unplugged. It never comes back.
bool hr_audio_output_is_lost(const hr_audio_output *output);

/// True while a browser waits for the player's first gesture.
bool hr_audio_output_is_locked(void);

/// Lets an OpenAL source play its two sides as they are, at up to HR_MAX_VOLUME.
void hr_audio_output_prepare(unsigned source);

/// For an output in memory: mixes the next frames.
void hr_audio_output_render(hr_audio_output *output, size_t frames, int16_t *samples);

#endif
