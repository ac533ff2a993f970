#include "run/viewport.h"

#include <math.h>

static float scale_to_fit(hr_vec2 size, hr_vec2 room) {
    return hr_min(room.x / size.x, room.y / size.y);
}

static hr_vec2 scale_to_whole(hr_vec2 size, float scale) {
    return hr_vec2(hr_max(1, roundf(size.x * scale)), hr_max(1, roundf(size.y * scale)));
}

hr_rect hr_viewport_area(const hr_viewport *viewport) {
    hr_vec2 size = scale_to_whole(viewport->virtual_size,
                                  scale_to_fit(viewport->virtual_size, viewport->pixels));
    hr_vec2 bars = hr_sub(viewport->pixels, size);
    return hr_rect(floorf(bars.x / 2), floorf(bars.y / 2), size.x, size.y);
}

hr_vec2 hr_viewport_to_virtual(const hr_viewport *viewport, hr_vec2 point) {
    hr_rect area = hr_viewport_area(viewport);
    float x = point.x * viewport->pixels.x / viewport->points.x - area.x;
    float y = point.y * viewport->pixels.y / viewport->points.y - area.y;
    return hr_vec2(x * viewport->virtual_size.x / area.width,
                   y * viewport->virtual_size.y / area.height);
}

hr_vec2 hr_viewport_first_size(hr_vec2 virtual_size, hr_vec2 display) {
    float fit = scale_to_fit(virtual_size, display);
    return scale_to_whole(virtual_size, fit < 1 ? fit * 0.9f : hr_max(1, floorf(fit * 0.75f)));
}
