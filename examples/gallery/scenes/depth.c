#include "../gallery.h"

HR_STRUCT(Depth);

static void view(HR_UNUSED const Depth *self, const hr_context *ctx) {
    hr_vec2 center = {WIDTH / 2.0f, 400};
    hr_draw_sprite(ctx, "planet", .at = center, .scale = 2.5f);
    for (int i = 0; i < 24; i++) {
        hr_vec2 orbit = hr_polar(seconds(ctx) / 2 + (float)i * HR_TAU / 24, 1);
        hr_vec2 at = hr_add(center, hr_vec2(orbit.x * 440, orbit.y * 70 + orbit.x * 90));
        // The far half of the orbit has a negative z, so it passes behind the planet.
        hr_draw_sprite(ctx, hr_format(ctx, "gems/%d", i % 8), .at = at, .scale = 2.4f + orbit.y,
                       .z = orbit.y, .filter = HR_FILTER_CRISP);
    }
}

HR_OBJECT(Depth, .view = view);
