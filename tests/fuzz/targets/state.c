// A state of the medley, with its checksum repaired. What loads is played on. A forged one may then
// fail the game, but only with an error.
#include "fuzz/medley.h"
#include "fuzz/play.h"
#include "run/whole_state.h"

static void check_round_trip(hr_runner *runner) {
    hr_error error;
    char *text = hr_runner_save_state(runner, (hr_handle){0}, &error);
    require(text, "%s", error.text);
    hr_whole_state again;
    hr_world_options options = hr_world_options_for(&medley, medley_assets());
    hr_whole_state_decode(&again, &medley, &options, text, strlen(text), &error);
    require(again.world, "%s", error.text);
    require(hr_world_hash(again.world) == hr_world_hash(runner->world), "it changed when saved");
    hr_world_free(again.world);
    free(text);
}

bool fuzz(hr_bytes input, hr_error *error) {
    repair_checksum(input);
    hr_runner *runner =
        start_playing((hr_runner_options){.state = (char *)input.data, .state_size = input.size});
    const char *problem = hr_world_error(runner->world);
    if (problem) hr_error_set(error, "%s", problem);
    // It takes as long as all the rest.
    if (!problem && input.size % 7 == 0) check_round_trip(runner);
    if (!problem) play_on(input.size);
    stop_playing();
    return !problem;
}

void make_seeds(void) {
    for (const tour *way = tours; way->scene; way++) {
        hr_error error;
        char *text = hr_runner_save_state(play_tour(way, NULL), (hr_handle){0}, &error);
        require(text, "%s", error.text);
        stop_playing();
        add_seed_text(text);
        free(text);
    }
}
