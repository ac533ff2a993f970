#include "assets/assets.h"
#include "run/record_format.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

typedef struct record {
    uint8_t kind;
    const uint8_t *payload;
    size_t size;
} record;

static uint64_t number_at(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++) number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

/// False, and `next` stays, if no whole record lies there.
static bool take_record(const uint8_t **next, const uint8_t *end, record *taken) {
    const uint8_t *at = *next;
    if (at == end) return false;
    uint8_t kind = *at++;
    uint64_t size = 0;
    for (int shift = 0;; shift += 7) {
        if (at == end || shift > 28) return false;
        size |= (uint64_t)(*at & 127) << shift;
        if (*at++ < 128) break;
    }
    if (size + 2 > (uint64_t)(end - at)) return false;
    *taken = (record){kind, at, (size_t)size};
    *next = at + size + 2;
    return true;
}

/// The text that starts at that byte, or null if none ends within the record.
static const char *text_at(const record *from, size_t start) {
    bool ends = start < from->size && memchr(from->payload + start, 0, from->size - start);
    return ends ? (const char *)from->payload + start : NULL;
}

static const char *text_after(const record *from, const char *text) {
    return text ? text_at(from, (size_t)((const uint8_t *)text - from->payload) + strlen(text) + 1)
                : NULL;
}

static bool read_event(const record *from, hr_event *event) {
    uint32_t present = from->size >= 2 ? (uint32_t)number_at(from->payload, 2) : 0;
    if (present >> HR_EVENT_WORDS || from->size != 2 + 4 * (size_t)__builtin_popcount(present))
        return false;
    for (const uint8_t *next = from->payload + 2; present; present &= present - 1, next += 4) {
        uint32_t word = (uint32_t)number_at(next, 4);
        memcpy((char *)event + hr_event_words[__builtin_ctz(present)], &word, sizeof word);
    }
    return hr_event_is_valid(event);
}

static bool read_arrival(const record *from, hr_recorded *next) {
    unsigned kind = from->kind & ~(unsigned)HR_RECORD_IS_REPLY;
    if (kind >= HR_ARRIVAL_KINDS) return false;
    *next = (hr_recorded){.arrival = {(hr_arrival_kind)kind, .is_reply = from->kind != kind}};
    hr_arrival *arrival = &next->arrival;
    if (kind == HR_ARRIVAL_EVENT) return read_event(from, &arrival->event);
    uint32_t number = from->size >= 4 ? (uint32_t)number_at(from->payload, 4) : 0;
    if (kind == HR_ARRIVAL_TICK) {
        next->hash = number;
        return from->size == 4;
    }
    if (kind == HR_ARRIVAL_MESSAGE) {
        next->receiver = (hr_address){text_at(from, 4), number};
        arrival->text = text_after(from, next->receiver.type);
    } else {
        arrival->text = text_at(from, 0);
    }
    if (arrival->text) arrival->size = strlen(arrival->text);
    return arrival->text != NULL;
}

/// Returns the first record, or null.
static const uint8_t *check_version(const uint8_t *bytes, size_t size, hr_error *error) {
    size_t at = strlen(HR_RECORDING_MAGIC);
    bool has_magic = size > at && memcmp(bytes, HR_RECORDING_MAGIC, at) == 0;
    int version = 0;
    for (; has_magic && at < size && bytes[at] - (unsigned)'0' < 10 && version < 100000; at++)
        version = version * 10 + bytes[at] - '0';
    if (version > HR_RECORDING_VERSION)
        hr_error_set(error, "recorded in a newer format, %d; this build reads up to %d", version,
                     HR_RECORDING_VERSION);
    else if (!version || at == size || bytes[at] != '\n')
        hr_error_set(error, "damaged, or not a recording: it does not give its format and version");
    else
        return bytes + at + 1;
    return NULL;
}

/// Notes what a record says of the whole. False if it is not well formed, or is out of its place.
static bool survey(hr_playback *playback, const record *next) {
    const uint8_t *after = next->payload + next->size + 2;
    hr_recorded recorded;
    if (!playback->types) {
        playback->release = text_after(next, text_at(next, 8));
        if (next->kind != HR_RECORD_GAME || !playback->release) return false;
        playback->seed = number_at(next->payload, 8);
        playback->types = after;
    } else if (!playback->assets) {
        if (next->kind != HR_RECORD_TYPES || next->size % 8) return false;
        playback->assets = playback->next = playback->end = after;
    } else if (next->kind == HR_RECORD_ASSET) {
        if (!text_at(next, 8) || playback->next != playback->end) return false;
        playback->next = playback->end = after;
    } else if (next->kind == HR_RECORD_END || next->kind == HR_RECORD_FAILURE) {
        if (next->size != 8) return false;
        playback->last_hash = number_at(next->payload, 8);
        playback->ending = next->kind == HR_RECORD_END ? HR_RECORDING_WHOLE : HR_RECORDING_FAILED;
    } else {
        if (!read_arrival(next, &recorded)) return false;
        playback->ticks += recorded.arrival.kind == HR_ARRIVAL_TICK;
        playback->end = after;
    }
    return true;
}

static bool has_trailer(const uint8_t *bytes, size_t size) {
    size_t length = strlen(HR_RECORDING_TRAILER);
    return size >= length && memcmp(bytes + size - length, HR_RECORDING_TRAILER, length) == 0;
}

bool hr_playback_open(hr_playback *playback, const hr_game *game, const void *bytes, size_t size,
                      hr_error *error) {
    *playback = (hr_playback){0};
    const uint8_t *start = bytes, *next = check_version(start, size, error), *bad = NULL;
    if (!next) return false;
    const char *name = NULL;
    uint64_t check = 0;
    for (record taken; !bad && !playback->ending;) {
        const uint8_t *at = next;
        if (!take_record(&next, start + size, &taken)) {
            if (has_trailer(start, size)) bad = at;
            break;
        }
        check = hr_record_check(check, taken.kind, taken.payload, taken.size);
        if (number_at(next - 2, 2) != (check & 0xFFFF) || !survey(playback, &taken)) bad = at;
        if (!name) name = text_at(&taken, 8);
    }
    if (bad)
        return hr_error_set(error, "damaged at byte %td, after %" PRIu64 " ticks", bad - start,
                            playback->ticks);
    if (name && strcmp(name, game->name) != 0)
        return hr_error_set(error, "recorded by the game \"%.60s\", and this is \"%s\"", name,
                            game->name);
    return playback->next != playback->end ||
           hr_error_set(error, "cut short before the game starts");
}

bool hr_playback_next(hr_playback *playback, hr_recorded *next) {
    record taken;
    return take_record(&playback->next, playback->end, &taken) && read_arrival(&taken, next);
}

bool hr_playback_knows_type(const hr_playback *playback, const hr_schema *schema) {
    const uint8_t *start = playback->types;
    record types;
    if (!take_record(&start, playback->end, &types)) return false;
    uint64_t wanted = hr_record_type(schema);
    for (size_t at = 0; at < types.size; at += 8)
        if (number_at(types.payload + at, 8) == wanted) return true;
    return false;
}

static void note_asset(void *hashes, const char *game, const char *path, uint64_t hash) {
    char name[FILENAME_MAX];
    snprintf(name, sizeof name, "%s:%s", game, path);
    json_object_set_new_nocheck(hashes, name, json_integer((json_int_t)hash));
}

void hr_playback_compare_assets(const hr_playback *playback, hr_assets *assets,
                                void (*visit)(void *user, const char *name, const char *change),
                                void *user) {
    json_t *hashes = json_object();
    if (assets) hr_assets_fingerprint(assets, note_asset, hashes);
    const uint8_t *next = playback->assets;
    for (record taken;
         take_record(&next, playback->end, &taken) && taken.kind == HR_RECORD_ASSET;) {
        const char *name = text_at(&taken, 8);
        const json_t *now = json_object_get(hashes, name);
        if (!now || (uint64_t)json_integer_value(now) != number_at(taken.payload, 8))
            visit(user, name, now ? "has changed" : "has been removed");
        json_object_del(hashes, name);
    }
    for (void *it = json_object_iter(hashes); it; it = json_object_iter_next(hashes, it))
        visit(user, json_object_iter_key(it), "has been added");
    json_decref(hashes);
}
