#include "host/audio/audio.h"

#include "base/memory.h"
#include "host/audio/output.h"
#include "host/audio/voice.h"
#include "host/audio/wav_writer.h"

#include <math.h>
#include <string.h>

typedef struct track {
    /// For a loop, the state as it was last seen.
    hr_playing playing;
    /// Null until it starts.
    hr_voice *voice;
    /// How far a loop moves in the next tick, in the sound's seconds.
    double step;
} track;

typedef struct tracks {
    /// Those that play, and as many that are about to replace them.
    track items[2 * HR_MAX_SOUNDS];
    size_t count;
} tracks;

struct hr_audio {
    hr_assets *assets;
    hr_audio_output *output;
    int tick_rate;
    /// Oldest first.
    tracks loops, effects;
    uint64_t last_tick, ticks_written;
    /// Null for the device.
    hr_wav_writer *file;
    HR_VECTOR(int16_t) samples;
};

static hr_audio *create(hr_assets *assets, int tick_rate, bool in_memory) {
    hr_audio_output *output = hr_audio_output_open(in_memory);
    if (!output) return NULL;
    hr_audio *audio = hr_alloc(sizeof *audio);
    audio->assets = assets;
    audio->output = output;
    audio->tick_rate = tick_rate;
    return audio;
}

hr_audio *hr_audio_open_device(hr_assets *assets, int tick_rate) {
    return create(assets, tick_rate, false);
}

hr_audio *hr_audio_open_file(hr_assets *assets, int tick_rate, const char *path, hr_error *error) {
    hr_audio *audio = create(assets, tick_rate, true);
    if (!audio) {
        hr_error_set(error, "cannot write %s: this OpenAL cannot render into memory", path);
        return NULL;
    }
    audio->file = hr_wav_writer_open(path, HR_AUDIO_RATE, HR_AUDIO_CHANNELS, error);
    if (audio->file) return audio;
    hr_audio_close(audio, false, error);
    return NULL;
}

static void remove_track(tracks *list, size_t index) {
    hr_voice_free(list->items[index].voice);
    memmove(list->items + index, list->items + index + 1, (--list->count - index) * sizeof(track));
}

static void remove_oldest(tracks *list, size_t kept) {
    while (list->count > kept) remove_track(list, 0);
}

void hr_audio_silence(hr_audio *audio) {
    if (!audio) return;
    hr_audio_output_select(audio->output);
    remove_oldest(&audio->loops, 0);
    remove_oldest(&audio->effects, 0);
}

bool hr_audio_close(hr_audio *audio, bool keep, hr_error *error) {
    if (!audio) return true;
    hr_audio_silence(audio);
    hr_audio_output_close(audio->output);
    bool ok = !audio->file || hr_wav_writer_close(audio->file, keep, error);
    free(audio->samples.items);
    free(audio);
    return ok;
}

// These wait for `hr_audio_follow`, so that they start with the loops and settings of their event.
void hr_audio_take_request(hr_audio *audio, const hr_context *ctx, hr_message message) {
    if (!audio) return;
    tracks *effects = &audio->effects;
    const hr_play_sound *play = hr_message_as(message, hr_play_sound);
    const hr_stop_sound *stop = hr_message_as(message, hr_stop_sound);
    if (play && !play->loop) {
        hr_playing playing = hr_playing_start(ctx, play);
        hr_audio_output_select(audio->output);
        remove_oldest(effects, HR_COUNT(effects->items) - 1);
        effects->items[effects->count++] = (track){.playing = playing};
    }
    for (size_t i = 0; stop && i < effects->count; i++)
        hr_playing_stop(&effects->items[i].playing, stop);
}

// A restored state may name a sound that has since been removed. That one is left silent.
static hr_voice *start_voice(hr_audio *audio, const hr_playing *playing) {
    hr_error error;
    hr_asset *asset = hr_assets_find(audio->assets, playing->game.text, &hr_sound_kind,
                                     playing->request.name.text, &error);
    const hr_sound *sound = asset ? hr_asset_load(asset, &error) : NULL;
    return sound ? hr_voice_create(sound, playing, audio->tick_rate) : NULL;
}

// Whether the loop has gone on as the track has, or a restore has put another or a jump there.
static bool continues(const track *known, const hr_playing *loop, bool ticked) {
    const hr_playing *seen = &known->playing;
    double expected = seen->position + (ticked ? known->step : 0);
    return seen->id == loop->id && hr_name_is(&seen->request.name, loop->request.name.text) &&
           seen->request.loop_start == loop->request.loop_start &&
           seen->request.loop_end == loop->request.loop_end &&
           fabs(loop->position - expected) < 1e-3;
}

// Both lists are in order of age, so a track that the next loop does not continue has ended.
static void follow_loops(hr_audio *audio, const hr_context *root, const hr_mix *mix, bool ticked) {
    tracks *list = &audio->loops;
    size_t count = (size_t)hr_loops_count(root, mix->loops);
    if (count > HR_MAX_LOOPS) count = HR_MAX_LOOPS;
    for (size_t i = 0; i < count; i++) {
        hr_playing loop = hr_loops_get(root, mix->loops, (int)i);
        while (i < list->count && !continues(&list->items[i], &loop, ticked)) remove_track(list, i);
        if (i == list->count) list->items[list->count++].voice = start_voice(audio, &loop);
        track *known = &list->items[i];
        hr_heard heard = hr_mix_apply(root, mix, &loop);
        known->playing = loop;
        known->step = heard.is_paused ? 0 : (double)heard.rate / audio->tick_rate;
        if (known->voice) hr_voice_update(known->voice, heard);
    }
    while (list->count > count) remove_track(list, count);
}

// False once it has ended.
static bool follow_effect(hr_audio *audio, track *effect, hr_heard heard) {
    if (hr_playing_has_faded(&effect->playing)) return false;
    if (!effect->voice && !heard.is_paused) effect->voice = start_voice(audio, &effect->playing);
    return effect->voice && hr_voice_update(effect->voice, heard);
}

static void follow_effects(hr_audio *audio, const hr_context *root, const hr_mix *mix,
                           bool ticked) {
    tracks *list = &audio->effects;
    remove_oldest(list, HR_MAX_SOUNDS - audio->loops.count);
    for (size_t i = list->count; i-- > 0;) {
        track *effect = &list->items[i];
        if (ticked && effect->voice)
            hr_ramp_advance(&effect->playing.level, 1 / (float)audio->tick_rate);
        if (!follow_effect(audio, effect, hr_mix_apply(root, mix, &effect->playing)))
            remove_track(list, i);
    }
}

// They go on unheard, so that the first click does not set off all that came before it.
static void pass_tick_in_silence(hr_audio *audio, const hr_context *root, const hr_mix *mix) {
    for (size_t i = 0; i < audio->effects.count; i++) {
        hr_playing *effect = &audio->effects.items[i].playing;
        hr_heard heard = hr_mix_apply(root, mix, effect);
        if (!heard.is_paused) effect->position += (double)heard.rate / audio->tick_rate;
        hr_ramp_advance(&effect->level, 1 / (float)audio->tick_rate);
    }
}

static void write_tick(hr_audio *audio) {
    uint64_t tick = audio->ticks_written++, rate = (uint64_t)audio->tick_rate;
    size_t frames = (size_t)((tick + 1) * HR_AUDIO_RATE / rate - tick * HR_AUDIO_RATE / rate);
    hr_vector_reserve(&audio->samples, frames * HR_AUDIO_CHANNELS);
    hr_audio_output_render(audio->output, frames, audio->samples.items);
    hr_wav_writer_add(audio->file, audio->samples.items, frames);
}

// False while there is no device. One is looked for once a second, and the loops come back on it.
static bool keep_device(hr_audio *audio, bool ticked) {
    if (!hr_audio_output_is_lost(audio->output)) return true;
    hr_audio_silence(audio);
    bool is_due = ticked && audio->last_tick % (uint64_t)audio->tick_rate == 0;
    hr_audio_output *next = is_due ? hr_audio_output_open(false) : NULL;
    if (!next) return false;
    hr_audio_output_close(audio->output);
    hr_audio_output_select(audio->output = next);
    return true;
}

void hr_audio_follow(hr_audio *audio, hr_world *world) {
    if (!audio) return;
    hr_audio_output_select(audio->output);
    bool ticked = hr_world_ticks(world) == audio->last_tick + 1;
    audio->last_tick = hr_world_ticks(world);
    if (ticked && audio->file) write_tick(audio);
    if (!keep_device(audio, ticked)) return;
    // It only reads, so it is not an event, and leaves no trace in the state.
    const hr_context root = {.self = hr_world_root(world), .world = world};
    hr_mix mix = hr_mixer_state(&root);
    if (hr_audio_output_is_locked()) {
        if (ticked) pass_tick_in_silence(audio, &root, &mix);
        return;
    }
    follow_loops(audio, &root, &mix, ticked);
    follow_effects(audio, &root, &mix, ticked);
}
