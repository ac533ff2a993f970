// An input script, whose first ticks are played on the medley.
#include "fuzz/play.h"

enum { TICKS = 12 };

bool fuzz(hr_bytes input, hr_error *error) {
    static const char *const scenes[] = {"menu", "field", "menu", "arcade"};
    hr_input_script script;
    if (!hr_input_script_parse(&script, (char *)input.data, input.size, "fuzz.input", error))
        return false;
    for (size_t i = 0; i < script.count; i++) {
        require(hr_event_is_valid(&script.items[i].event), "event %zu", i);
        require(!i || script.items[i - 1].tick <= script.items[i].tick, "event %zu", i);
    }
    const char *scene = scenes[script.count % HR_COUNT(scenes)];
    hr_runner *runner = start_playing((hr_runner_options){.scene = scene, .script = &script});
    for (int i = 0; i < TICKS && runner->next_scripted < script.count; i++) hr_runner_tick(runner);
    require(draw_world(runner->world), "%s", hr_world_error(runner->world));
    stop_playing();
    free(script.items);
    return true;
}

void make_seeds(void) {
    for (const tour *way = tours; way->scene; way++) add_seed_text(way->script);
    add_seed_text("\xEF\xBB\xBF# Start\r\n1 player 1 text \"a\\\"b\" # Typed\r\n\r\n"
                  "2 resize 640 480\r\n2 touch up 0 1e3 -2.5\r\n3 pad 1 added\r\n3 focus lost");
}
