// A recording of the medley, with its checks repaired. Its hashes would stop a replay at the first
// tick after any change, so its arrivals are also run without them.
#include "fuzz/medley.h"
#include "fuzz/play.h"
#include "run/memory_stream.h"
#include "run/record_format.h"

#include <herald/inspect.h>
#include <herald/sound.h>

enum { MOST_ARRIVALS = 60 };

// A record whose text has changed its length gets its size again, from where the text ends.
static size_t payload_size(uint8_t kind, const uint8_t *payload, size_t stated, size_t left) {
    unsigned arrival = kind & ~(unsigned)HR_RECORD_IS_REPLY;
    bool has_text = arrival >= HR_ARRIVAL_MESSAGE && arrival < HR_ARRIVAL_KINDS && left > 8;
    return has_text ? 9 + strlen((const char *)payload + 8) : stated;
}

static hr_bytes repair(hr_bytes input) {
    char *bytes;
    size_t size, at = strcspn((char *)input.data, "\n");
    FILE *out = hr_memory_stream_open(&bytes, &size);
    at += at < input.size;
    fwrite(input.data, 1, at, out);
    for (uint64_t check = 0; at + 1 < input.size;) {
        uint8_t kind = input.data[at], *payload = input.data + at + 1;
        size_t length = 0;
        for (int shift = 0; shift < 32 && (!shift || payload[-1] > 127); shift += 7)
            length |= (size_t)(*payload++ & 127) << shift;
        if (payload > input.data + input.size) break;
        size_t left = input.size - (size_t)(payload - input.data);
        length = payload_size(kind, payload, length, left);
        if (length + 2 > left) break;
        putc(kind, out);
        size_t rest = length;
        for (; rest > 127; rest >>= 7) putc((int)(rest & 127) | 128, out);
        putc((int)rest, out);
        if (kind % HR_RECORD_IS_REPLY == HR_ARRIVAL_STATE && length > 8)
            repair_checksum((hr_bytes){payload + 8, length - 9});
        check = hr_record_check(check, kind, payload, length);
        fwrite(payload, 1, length, out);
        fwrite((uint8_t[]){(uint8_t)check, (uint8_t)(check >> 8)}, 1, 2, out);
        at = input.size - left + length + 2;
    }
    fwrite(input.data + at, 1, input.size - at, out);
    fclose(out);
    hr_bytes repaired = copy_bytes(bytes, size);
    free(bytes);
    return repaired;
}

/// Whether it played to its end without a failure.
static bool replay(hr_playback playback, hr_error *error) {
    hr_runner *runner =
        start_playing((hr_runner_options){.playback = &playback, .ends_with_replay = true});
    for (int i = 0; i < MOST_ARRIVALS && hr_runner_is_running(runner); i++) hr_runner_tick(runner);
    const char *problem = hr_world_error(runner->world);
    if (problem) hr_error_set(error, "%s", problem);
    stop_playing();
    return !problem;
}

static void run_without_hashes(hr_playback playback) {
    hr_playback nothing = {.seed = playback.seed};
    hr_runner *runner = start_playing((hr_runner_options){.playback = &nothing});
    // As in a replay, the host does not answer: the recording holds what it said.
    runner->is_replaying = true;
    hr_arrival arrival;
    uint32_t hash;
    for (int i = 0; i < MOST_ARRIVALS && hr_playback_next(&playback, &arrival, &hash); i++)
        if (hr_world_error(runner->world) ||
            hr_runner_admit(runner, &arrival, &(hr_error){0}) != HR_SAVE_LOADED)
            break;
    runner->is_replaying = false;
    play_on(playback.ticks);
    stop_playing();
}

static void ignore_change(HR_UNUSED void *user, HR_UNUSED const char *name,
                          HR_UNUSED const char *change) {}

bool fuzz(hr_bytes input, hr_error *error) {
    hr_playback playback;
    hr_playback_open(&playback, &medley, input.data, input.size, error);
    hr_bytes file = repair(input);
    bool is_accepted = hr_playback_open(&playback, &medley, file.data, file.size, error);
    if (is_accepted) {
        hr_playback_compare_assets(&playback, NULL, ignore_change, NULL);
        run_without_hashes(playback);
        is_accepted = replay(playback, error);
    }
    free(file.data);
    return is_accepted;
}

static hr_parcel wrap_edit(HR_UNUSED const void *source, hr_context *ctx) {
    return hr_parcel(ctx, hr_set_field, hr_first(ctx, hr_all("stage")),
                     hr_string_format(ctx, "hr_stack.scenes[0].overlay"),
                     hr_string_format(ctx, "true"));
}

static hr_parcel wrap_zero(const void *schema, hr_context *ctx) {
    static const uint64_t zeros[HR_MAX_MESSAGE_SIZE / sizeof(uint64_t)];
    return hr_parcel_wrap(ctx, (hr_message){schema, zeros});
}

static void add_recording(const tour *way, hr_wrapper *wrap, const void *source) {
    char *bytes;
    size_t size;
    FILE *out = hr_memory_stream_open(&bytes, &size);
    hr_runner *runner = play_tour(way, out);
    if (wrap) hr_runner_post_to(runner, hr_world_root(runner->world), wrap, source);
    hr_runner_tick(runner);
    hr_runner_end_recording(runner);
    stop_playing();
    fclose(out);
    add_seed(bytes, size);
    free(bytes);
}

void make_seeds(void) {
    for (const tour *way = tours; way->scene; way++) add_recording(way, NULL, NULL);
    add_recording(&tours[0], wrap_edit, NULL);
    const hr_schema *const messages[] = {HR_SCHEMA(hr_new_game), HR_SCHEMA(hr_stop_sound),
                                         HR_SCHEMA(hr_set_volume), HR_SCHEMA(hr_tune_channel),
                                         HR_SCHEMA(hr_pop_scene)};
    for (size_t i = 0; i < HR_COUNT(messages); i++)
        add_recording(&tours[0], wrap_zero, messages[i]);
}
