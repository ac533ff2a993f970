// A WAV file, read from its start, its middle and past its end.
#include "assets/sound.h"
#include "fuzz/fuzz.h"

enum { FRAMES = 64 };

bool fuzz(hr_bytes input, hr_error *error) {
    hr_bytes bytes = copy_bytes(input.data, input.size);
    hr_sound *sound = hr_sound_decode("fuzz.wav", &bytes, error);
    free(bytes.data);
    if (!sound) return false;
    hr_sound_reader *reader = hr_sound_reader_create(sound);
    int16_t *samples = hr_alloc(FRAMES * (size_t)sound->channels * sizeof *samples);
    const int64_t starts[] = {0, FRAMES, sound->frames / 2, sound->frames - 3, sound->frames, -1};
    for (size_t i = 0; i < HR_COUNT(starts); i++) hr_sound_read(reader, starts[i], FRAMES, samples);
    free(samples);
    hr_sound_reader_free(reader);
    hr_sound_free(sound);
    return true;
}

static void add_encoding(uint8_t encoding, uint8_t bits) {
    uint8_t file[] = "RIFF\x54\0\0\0WAVEfmt \x10\0\0\0?\0\2\0\x40\x1f\0\0\0\0\0\0\0\0?\0"
                     "data\x30\0\0\0forty-eight bytes are whole frames of every size";
    file[20] = encoding;
    file[34] = bits;
    add_seed(file, sizeof file - 1);
}

void make_seeds(void) {
    add_seed_files(SOURCE_DIR "/examples/quest/assets/sounds/click.wav");
    const uint8_t encodings[][2] = {{1, 8}, {1, 24}, {1, 32}, {3, 32}, {3, 64}, {6, 8}, {7, 8}};
    for (size_t i = 0; i < HR_COUNT(encodings); i++) add_encoding(encodings[i][0], encodings[i][1]);
}
