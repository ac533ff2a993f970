#include "kit/held.h"

#include <herald/input.h>
#include <herald/object.h>

HR_DEFINE(hr_held);

static unsigned mouse_bit(hr_mouse_button button) {
    return HR_KEY_COUNT + (unsigned)button;
}

static bool has(const uint32_t *words, unsigned bit) {
    return bit / 32 < HR_HELD_WORDS && words[bit / 32] >> bit % 32 & 1;
}

static void set_down(hr_held *held, unsigned bit, bool down) {
    if (has(held->down, bit) == down) return;
    held->down[bit / 32] ^= 1u << bit % 32;
    (down ? held->pressed : held->released)[bit / 32] |= 1u << bit % 32;
}

void hr_held_note(hr_held *held, const hr_event *event) {
    switch (event->kind) {
    case HR_EVENT_KEY_DOWN:
    case HR_EVENT_KEY_UP: set_down(held, event->key, event->kind == HR_EVENT_KEY_DOWN); break;
    case HR_EVENT_MOUSE_DOWN:
    case HR_EVENT_MOUSE_UP:
        set_down(held, mouse_bit(event->button), event->kind == HR_EVENT_MOUSE_DOWN);
        held->mouse = event->at;
        break;
    case HR_EVENT_MOUSE_MOVE: held->mouse = event->at; break;
    case HR_EVENT_FOCUS_LOST:
        for (unsigned bit = 0; bit < mouse_bit(HR_MOUSE_COUNT); bit++) set_down(held, bit, false);
        break;
    default: break;
    }
}

void hr_held_end_tick(hr_held *held) {
    memset(held->pressed, 0, sizeof held->pressed);
    memset(held->released, 0, sizeof held->released);
}

static bool is_down(const hr_context *ctx, unsigned bit) {
    const hr_held *held = hr_common(ctx, hr_held);
    return has(held->down, bit) || has(held->pressed, bit);
}

bool hr_key_down(const hr_context *ctx, hr_key key) {
    return is_down(ctx, key);
}

bool hr_key_pressed(const hr_context *ctx, hr_key key) {
    return has(hr_common(ctx, hr_held)->pressed, key);
}

bool hr_key_released(const hr_context *ctx, hr_key key) {
    return has(hr_common(ctx, hr_held)->released, key);
}

float hr_key_axis(const hr_context *ctx, hr_key negative, hr_key positive) {
    return (float)(is_down(ctx, positive) - is_down(ctx, negative));
}

bool hr_mouse_down(const hr_context *ctx, hr_mouse_button button) {
    return is_down(ctx, mouse_bit(button));
}

bool hr_mouse_pressed(const hr_context *ctx, hr_mouse_button button) {
    return has(hr_common(ctx, hr_held)->pressed, mouse_bit(button));
}

bool hr_mouse_released(const hr_context *ctx, hr_mouse_button button) {
    return has(hr_common(ctx, hr_held)->released, mouse_bit(button));
}

hr_vec2 hr_mouse_position(const hr_context *ctx) {
    return hr_common(ctx, hr_held)->mouse;
}
