// What the host does with the system messages that reach it. A request arrives in the middle of an
// event, so a reply waits for `hr_app_send_replies`. One that nothing here knows is dropped.
#include "host/app.h"

#include <herald/display.h>

static void take_display_request(hr_app *app, const hr_context *ctx, hr_message message) {
    const hr_set_frame_rate *rate = hr_message_as(message, hr_set_frame_rate);
    if (!rate) return;
    if (rate->frames_per_second < 0)
        hr_fail(ctx, "hr_set_frame_rate asks for %d frames a second; give 0 for the display's rate",
                rate->frames_per_second);
    app->frame_rate = rate->frames_per_second;
}

void hr_app_take_request(void *user, const hr_context *ctx, hr_message message) {
    hr_app *app = user;
    take_display_request(app, ctx, message);
}

void hr_app_send_replies(HR_UNUSED void *user, HR_UNUSED hr_world *world) {}
