#include <herald/message.h>
#include <herald/tween.h>
#include <math.h>

HR_DEFINE(hr_easing);
HR_DEFINE(hr_tween);

/// Four parabolas, each a quarter as high and half as wide as the next.
static float bounce_in(float t) {
    float x = t * 2.75f, start = 0, half_width = 0.125f;
    while (half_width < 1 && x > start + 2 * half_width) {
        start += 2 * half_width;
        half_width *= 2;
    }
    float from_peak = x - start - half_width;
    return half_width * half_width - from_peak * from_peak;
}

static float ease_in(hr_easing easing, float t) {
    const float overshoot = 1.70158f; // Swings back by a tenth.
    switch (easing) {
    case HR_EASE_IN_SINE: return 1 - hr_cos(t * HR_PI / 2);
    case HR_EASE_IN_QUAD: return t * t;
    case HR_EASE_IN_CUBIC: return t * t * t;
    case HR_EASE_IN_QUART: return t * t * t * t;
    case HR_EASE_IN_QUINT: return t * t * t * t * t;
    case HR_EASE_IN_EXPO: return hr_pow(2, 10 * t - 10);
    case HR_EASE_IN_CIRC: return 1 - sqrtf(1 - t * t);
    case HR_EASE_IN_BACK: return t * t * ((overshoot + 1) * t - overshoot);
    case HR_EASE_IN_ELASTIC: return hr_pow(2, 10 * t - 10) * hr_cos((1 - t) * HR_TAU / 0.3f);
    case HR_EASE_IN_BOUNCE: return bounce_in(t);
    default: return t;
    }
}

float hr_ease(hr_easing easing, float t) {
    t = hr_clamp(t, 0, 1);
    if (t == 0 || t == 1 || easing == HR_EASE_LINEAR) return t;
    // Each family is listed as IN, OUT, IN_OUT, and the last two are mirrors of the first.
    unsigned form = (easing - 1u) % 3;
    hr_easing in = (hr_easing)(easing - form);
    if (form == 0) return ease_in(in, t);
    if (form == 1) return 1 - ease_in(in, 1 - t);
    return t < 0.5f ? ease_in(in, 2 * t) / 2 : 1 - ease_in(in, 2 - 2 * t) / 2;
}

/// In ticks.
typedef struct timing {
    int64_t delay, one_way, play, end;
} timing;

static timing timing_of(const hr_tween *tween, const hr_context *ctx) {
    timing time = {.delay = hr_to_int(hr_max(tween->delay / ctx->dt, 0) + 0.5f),
                   .one_way = hr_to_int(hr_max(tween->seconds / ctx->dt, 1) + 0.5f)};
    time.play = tween->pingpong ? 2 * time.one_way : time.one_way;
    int plays = tween->plays ? tween->plays : 1;
    time.end = plays < 0 ? INT64_MAX : time.delay + time.play * plays;
    return time;
}

bool hr_tween_tick(hr_context *ctx, hr_tween *tween) {
    if (!tween->running) return false;
    tween->ticks += tween->ticks < INT64_MAX;
    if (tween->ticks < timing_of(tween, ctx).end) return false;
    tween->running = false;
    hr_message done = hr_parcel_open(ctx, tween->done);
    if (done.schema) hr_forward(ctx, ctx->self, done);
    return true;
}

float hr_tween_progress(const hr_context *ctx, const hr_tween *tween) {
    timing time = timing_of(tween, ctx);
    if (tween->ticks < time.delay) return 0;
    if (tween->ticks >= time.end) return tween->pingpong ? 0 : 1;
    float played = (float)((tween->ticks - time.delay) % time.play);
    float t = (played + (tween->running ? ctx->fraction : 0)) / (float)time.one_way;
    return hr_ease(tween->ease, t > 1 ? 2 - t : t);
}

static float between(float from, float to, float t) {
    return t == 1 ? to : hr_lerp(from, to, t);
}

float hr_tween_number(const hr_context *ctx, const hr_tween *tween, float from, float to) {
    return between(from, to, hr_tween_progress(ctx, tween));
}

hr_vec2 hr_tween_vec2(const hr_context *ctx, const hr_tween *tween, hr_vec2 from, hr_vec2 to) {
    float t = hr_tween_progress(ctx, tween);
    return hr_vec2(between(from.x, to.x, t), between(from.y, to.y, t));
}

hr_color hr_tween_color(const hr_context *ctx, const hr_tween *tween, hr_color from, hr_color to) {
    return hr_color_lerp(from, to, hr_tween_progress(ctx, tween));
}
