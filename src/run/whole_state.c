#include "run/whole_state.h"

#include "model/state.h"
#include "model/state_file.h"
#include "run/envelope.h"
#include "schema/parse.h"
#include "schema/value.h"

#include <herald/stage.h>
#include <string.h>

HR_DEFINE(hr_run_notes);

static const hr_file_format format = {"herald-state", "state file", HR_STATE_VERSION,
                                      HR_MAX_STATE_SIZE};

char *hr_whole_state_encode(const hr_whole_state *state, const hr_game *game, hr_error *error) {
    hr_envelope envelope;
    FILE *out = hr_envelope_start(&envelope, &format);
    fprintf(out, "{\"game\": \"%s\", \"run\": ", game->name);
    hr_value_print(NULL, HR_SCHEMA(hr_run_notes), &state->notes, out);
    fputs(",\n\"world\": ", out);
    if (!hr_world_write(state->world, out, error)) {
        fclose(out);
        free(envelope.text);
        return NULL;
    }
    putc('}', out);
    return hr_envelope_seal(&envelope, error);
}

// A stage keeps its game by name, and a later build may have dropped one that ran inside another.
static bool check_games(hr_world *world, hr_error *error) {
    const hr_context outside = hr_context_for(world, (hr_handle){0});
    for (uint32_t i = 1; i < world->slots.count; i++) {
        hr_place place = hr_place_at(world, i);
        if (!place.segment || place.segment->type != HR_TYPE(hr_stage)) continue;
        const char *name = hr_stage_game(&outside, hr_place_handle(place));
        if (name && *name && !hr_game_find(name))
            return hr_error_set(error, "there is no game \"%s\"", name);
    }
    return true;
}

static bool read_data(hr_whole_state *state, const hr_game *game, const hr_world_options *options,
                      const json_t *data, hr_error *error) {
    const char *name = json_string_value(json_object_get(data, "game"));
    if (!name || strcmp(name, game->name) != 0)
        return hr_error_set(error, "saved by the game \"%.60s\", and this is \"%s\"",
                            name ? name : "", game->name);
    if (hr_value_parse(&(hr_parse_options){.keep_handles = true}, HR_SCHEMA(hr_run_notes),
                       json_object_get(data, "run"), &state->notes, error))
        state->world = hr_world_read(options, json_object_get(data, "world"), error);
    if (state->world && !check_games(state->world, error)) {
        hr_world_free(state->world);
        state->world = NULL;
    }
    return state->world || hr_error_set(error, "it does not fit this build: %s", error->text);
}

hr_save_status hr_whole_state_decode(hr_whole_state *state, const hr_game *game,
                                     const hr_world_options *options, const char *text, size_t size,
                                     hr_error *error) {
    *state = (hr_whole_state){0};
    json_t *data = NULL;
    hr_save_status status = hr_envelope_open(&format, text, size, &data, error);
    if (status == HR_SAVE_LOADED && !read_data(state, game, options, data, error))
        status = HR_SAVE_INCOMPATIBLE;
    json_decref(data);
    return status;
}

bool hr_whole_state_is_sound(const char *text, size_t size) {
    json_t *data = NULL;
    hr_save_status status = hr_envelope_open(&format, text, size, &data, &(hr_error){""});
    json_decref(data);
    return status == HR_SAVE_LOADED;
}
