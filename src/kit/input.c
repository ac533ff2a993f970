#include "kit/held.h"

#include <herald/object.h>
#include <herald/world.h>

HR_DEFINE(hr_held_by_player);
HR_DEFINE(hr_held);

// Two thresholds, so that a stick that trembles at one presses only once.
static const float axis_goes_down = 0.5f, axis_goes_up = 0.4f;

static bool has(const uint32_t *words, hr_source source) {
    return (unsigned)source < HR_SOURCE_COUNT && words[source / 32] >> source % 32 & 1;
}

static void set_down(hr_held *held, int player, hr_source source, bool down) {
    hr_held_by_player *own = &held->players[player];
    if (!source || has(own->down, source) == down) return;
    own->down[source / 32] ^= 1u << source % 32;
    if (down) {
        held->latest = source;
        held->was_pressed = has(own->pressed, source);
    }
    (down ? own->pressed : own->released)[source / 32] |= 1u << source % 32;
}

static void set_axis(hr_held *held, int player, hr_pad_axis axis, float value) {
    held->players[player].axes[axis] = value;
    for (int positive = 0; positive < 2; positive++) {
        hr_source source = hr_source_of_axis(axis, positive);
        bool was_down = has(held->players[player].down, source);
        set_down(held, player, source,
                 (positive ? value : -value) >= (was_down ? axis_goes_up : axis_goes_down));
    }
}

static void release_from(hr_held *held, int player, int first) {
    for (int source = first; source < HR_SOURCE_COUNT; source++)
        set_down(held, player, (hr_source)source, false);
    memset(held->players[player].axes, 0, sizeof held->players[player].axes);
}

/// The source that an event is about, whichever way it moved.
static hr_source source_of(const hr_event *event) {
    switch (event->kind) {
    case HR_EVENT_KEY_DOWN:
    case HR_EVENT_KEY_UP: return hr_source_of_key(event->key);
    case HR_EVENT_MOUSE_DOWN:
    case HR_EVENT_MOUSE_UP: return hr_source_of_mouse(event->button);
    case HR_EVENT_PAD_DOWN:
    case HR_EVENT_PAD_UP: return hr_source_of_pad(event->pad_button);
    case HR_EVENT_PAD_AXIS: return hr_source_of_axis(event->axis, event->value > 0);
    default: return HR_SOURCE_NONE;
    }
}

static bool is_press(const hr_event *event) {
    return event->kind == HR_EVENT_KEY_DOWN || event->kind == HR_EVENT_MOUSE_DOWN ||
           event->kind == HR_EVENT_PAD_DOWN;
}

void hr_held_note(hr_held *held, const hr_event *event) {
    int player = event->player;
    hr_source source = source_of(event);
    held->latest = HR_SOURCE_NONE;
    if (source && !hr_source_is_on_pad(source)) held->players[player].has_keyboard = true;
    if (hr_source_is_on_pad(source) && is_press(event)) held->players[player].has_pad = true;
    if (player == 0 && event->kind >= HR_EVENT_MOUSE_DOWN && event->kind <= HR_EVENT_MOUSE_MOVE)
        held->mouse = event->at;
    switch (event->kind) {
    case HR_EVENT_PAD_AXIS: set_axis(held, player, event->axis, event->value); break;
    case HR_EVENT_PAD_ADDED:
    case HR_EVENT_PAD_REMOVED:
        release_from(held, player, HR_FIRST_PAD_SOURCE);
        held->players[player].has_pad = event->kind == HR_EVENT_PAD_ADDED;
        break;
    case HR_EVENT_FOCUS_LOST:
        for (int each = 0; each < HR_MAX_PLAYERS; each++) release_from(held, each, 0);
        break;
    default: set_down(held, player, source, is_press(event));
    }
}

void hr_held_retract(const hr_context *ctx, const hr_event *event) {
    hr_source source = is_press(event) ? source_of(event) : HR_SOURCE_NONE;
    for (hr_handle above = ctx->self; source && above.index; above = hr_parent_of(ctx, above)) {
        hr_held *held = hr_common_of(ctx, above, HR_SCHEMA(hr_held));
        if (!held || held->latest != source) continue;
        hr_held_by_player *own = &held->players[event->player];
        own->down[source / 32] &= ~(1u << source % 32);
        if (!held->was_pressed) own->pressed[source / 32] &= ~(1u << source % 32);
        held->latest = HR_SOURCE_NONE;
    }
}

void hr_held_end_tick(hr_held *held) {
    for (int player = 0; player < HR_MAX_PLAYERS; player++) {
        memset(held->players[player].pressed, 0, sizeof held->players[player].pressed);
        memset(held->players[player].released, 0, sizeof held->players[player].released);
    }
    held->latest = HR_SOURCE_NONE;
}

bool hr_held_is_down(const hr_held *held, const hr_event *event) {
    return !source_of(event) || has(held->players[event->player].down, source_of(event));
}

static hr_event release_of(const hr_held *actual, int player, int source) {
    if (source < HR_FIRST_MOUSE_SOURCE)
        return (hr_event){HR_EVENT_KEY_UP, player, .key = (hr_key)source};
    if (source < HR_FIRST_PAD_SOURCE)
        return (hr_event){HR_EVENT_MOUSE_UP, player, .at = actual->mouse,
                          .button = (hr_mouse_button)(source - HR_FIRST_MOUSE_SOURCE)};
    if (source < HR_FIRST_AXIS_SOURCE)
        return (hr_event){HR_EVENT_PAD_UP, player,
                          .pad_button = (hr_pad_button)(source - HR_FIRST_PAD_SOURCE)};
    return (hr_event){HR_EVENT_PAD_AXIS, player,
                      .axis = (hr_pad_axis)((source - HR_FIRST_AXIS_SOURCE) / 2)};
}

bool hr_held_next_release(const hr_held *held, const hr_held *actual, hr_event *release) {
    for (int player = 0; player < HR_MAX_PLAYERS; player++) {
        for (int source = 1; source < HR_SOURCE_COUNT; source++) {
            if (!has(held->players[player].down, (hr_source)source) ||
                has(actual->players[player].down, (hr_source)source))
                continue;
            *release = release_of(actual, player, source);
            return true;
        }
    }
    return false;
}

/// What devices each player has is the same for every scene.
static const hr_held_by_player *devices_of(const hr_context *ctx, int player) {
    if (player < 0 || player >= HR_MAX_PLAYERS)
        hr_fail(ctx, "there is no player %d; they are numbered from 0 to %d", player,
                HR_MAX_PLAYERS - 1);
    const hr_held *held = hr_common_of(ctx, hr_world_root(ctx->world), HR_SCHEMA(hr_held));
    return &(held ? held : hr_common(ctx, hr_held))->players[player];
}

int hr_held_device(const hr_context *ctx, int player, hr_source source) {
    if (player == 0) return 0;
    return devices_of(ctx, player)->has_keyboard || hr_source_is_on_pad(source) ? player : 0;
}

static const hr_held_by_player *holder(const hr_context *ctx, int player, hr_source source) {
    return &hr_common(ctx, hr_held)->players[hr_held_device(ctx, player, source)];
}

bool hr_source_down(const hr_context *ctx, int player, hr_source source) {
    const hr_held_by_player *held = holder(ctx, player, source);
    return has(held->down, source) || has(held->pressed, source);
}

bool hr_source_pressed(const hr_context *ctx, int player, hr_source source) {
    return has(holder(ctx, player, source)->pressed, source);
}

bool hr_source_released(const hr_context *ctx, int player, hr_source source) {
    return has(holder(ctx, player, source)->released, source);
}

float hr_source_value(const hr_context *ctx, int player, hr_source source) {
    if (source < HR_FIRST_AXIS_SOURCE || source >= HR_SOURCE_COUNT)
        return hr_source_down(ctx, player, source);
    int half = (int)source - HR_FIRST_AXIS_SOURCE;
    float value = holder(ctx, player, source)->axes[half / 2];
    return hr_clamp(half % 2 ? value : -value, 0, 1);
}

hr_source hr_source_pressed_by(const hr_context *ctx, const hr_event *event) {
    hr_source source = source_of(event);
    bool has_crossed =
        event->kind == HR_EVENT_PAD_AXIS && hr_common(ctx, hr_held)->latest == source;
    return is_press(event) || has_crossed ? source : HR_SOURCE_NONE;
}

bool hr_key_down(const hr_context *ctx, hr_key key) {
    return hr_source_down(ctx, 0, hr_source_of_key(key));
}

bool hr_key_pressed(const hr_context *ctx, hr_key key) {
    return hr_source_pressed(ctx, 0, hr_source_of_key(key));
}

bool hr_key_released(const hr_context *ctx, hr_key key) {
    return hr_source_released(ctx, 0, hr_source_of_key(key));
}

float hr_key_axis(const hr_context *ctx, hr_key negative, hr_key positive) {
    return (float)(hr_key_down(ctx, positive) - hr_key_down(ctx, negative));
}

bool hr_mouse_down(const hr_context *ctx, hr_mouse_button button) {
    return hr_source_down(ctx, 0, hr_source_of_mouse(button));
}

bool hr_mouse_pressed(const hr_context *ctx, hr_mouse_button button) {
    return hr_source_pressed(ctx, 0, hr_source_of_mouse(button));
}

bool hr_mouse_released(const hr_context *ctx, hr_mouse_button button) {
    return hr_source_released(ctx, 0, hr_source_of_mouse(button));
}

hr_vec2 hr_mouse_position(const hr_context *ctx) {
    return hr_common(ctx, hr_held)->mouse;
}

float hr_pad_value(const hr_context *ctx, int player, hr_pad_axis axis) {
    return hr_source_value(ctx, player, hr_source_of_axis(axis, true)) -
           hr_source_value(ctx, player, hr_source_of_axis(axis, false));
}

bool hr_pad_is_connected(const hr_context *ctx, int player) {
    return devices_of(ctx, player)->has_pad;
}
