// The browser owns the loop, and calls for each frame at the display's rate.
#include "host/app.h"
#include "host/web/browser.h"

static void run_frame(void *user) {
    hr_app *app = user;
    if (hr_app_frame(app, 0)) return;
    emscripten_cancel_main_loop();
    emscripten_force_exit(hr_app_end(app));
}

// This leaves the C stack as it is, so the callers' variables live on.
void hr_app_play_in_window(hr_app *app) {
    hr_browser_listen();
    hr_app_start_frames(app);
    emscripten_set_main_loop_arg(run_frame, app, 0, true);
}
