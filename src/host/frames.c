// A frame of a game in a window: input, the ticks that are due, then a picture.
#include "host/app.h"
#include "host/system.h"
#include "model/state.h"

static void deliver(void *user, const hr_event *event) {
    hr_app *app = user;
    if (app->tender && app->tender->takes_event(app->tender_user, event)) return;
    hr_runner_input(&app->runner, event);
}

static uint64_t frame_period(const hr_app *app, uint64_t shortest) {
    uint64_t limit = app->frame_rate ? HR_SECOND / (uint64_t)app->frame_rate : 0;
    return limit > shortest ? limit : shortest;
}

static void report_frame_rate(hr_app *app, hr_frame_count *count, uint64_t now) {
    if (now - count->since < HR_SECOND / 2) return;
    float rate = (float)count->frames * (float)HR_SECOND / (float)(now - count->since);
    hr_runner_input(&app->runner, &(hr_event){.kind = HR_EVENT_FRAME_RATE, .value = rate});
    *count = (hr_frame_count){.since = now};
}

bool hr_app_present(hr_app *app, hr_error *error) {
    if (app->tender) app->tender->paint(app->tender_user, hr_canvas_painter(app->canvas));
    return hr_window_present(app->window, error);
}

static bool draw(hr_app *app, hr_frame_count *count) {
    if (!hr_window_is_visible(app->window)) return true;
    bool on_demand = app->game->redraw_on_demand;
    if (on_demand && !app->picture_changed && !hr_window_is_stale(app->window)) return true;
    app->picture_changed = false;
    count->frames++;
    // A picture that may stay for long shows the last tick as it is.
    if (!hr_app_paint(app, on_demand ? 0 : hr_step_fraction(&app->runner.step))) return false;
    hr_error error;
    if (hr_app_present(app, &error)) return true;
    if (!app->tender) return hr_app_fail(app, &error);
    // A bad shader can be mended, like any mistake of the game's.
    hr_world_stop(app->runner.world, &error);
    return false;
}

void hr_app_start_frames(hr_app *app) {
    uint64_t now = hr_clock_now();
    app->pace = (hr_pace){.last = now, .next_frame = now, .count.since = now};
}

bool hr_app_frame(hr_app *app, uint64_t shortest_period) {
    hr_runner *runner = &app->runner;
    hr_pace *pace = &app->pace;
    if (hr_signals_ask_to_stop() || !hr_window_poll(app->window, deliver, app)) return false;
    hr_app_tend(app);
    hr_app_report_loading(app);
    uint64_t now = hr_clock_now();
    report_frame_rate(app, &pace->count, now);
    hr_runner_advance(runner, now - pace->last);
    pace->last = now;
    if (!hr_runner_is_running(runner)) return false;
    return !hr_frame_is_due(&pace->next_frame, now, frame_period(app, shortest_period)) ||
           draw(app, &pace->count);
}
