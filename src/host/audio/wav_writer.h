/// Writes a 16-bit WAV file piece by piece. Its path never holds a part of one.
#ifndef HERALD_HOST_AUDIO_WAV_WRITER_H
#define HERALD_HOST_AUDIO_WAV_WRITER_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct hr_wav_writer hr_wav_writer;

hr_wav_writer *hr_wav_writer_open(const char *path, int rate, int channels, hr_error *error);
/// The frames are interleaved. A failure is reported by `hr_wav_writer_close`.
void hr_wav_writer_add(hr_wav_writer *writer, const int16_t *samples, size_t frames);
/// Frees the writer, and puts the file in place if `keep` is set.
bool hr_wav_writer_close(hr_wav_writer *writer, bool keep, hr_error *error);

#endif
