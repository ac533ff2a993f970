/// Looking into a world from outside, for tests and tools. None of it leaves a trace in the state,
/// or costs anything while it is unused.
///
///     hr_context ctx = hr_world_reader(world, hr_world_root(world));
///     for (const hr_group *group = hr_type_of(&ctx, ctx.self)->groups; group->name; group++)
///         HR_EACH(&ctx, it, hr_all(group->name)) hr_print(&ctx, hr_data_of(&ctx, it.handle), out);
#ifndef HERALD_INSPECT_H
#define HERALD_INSPECT_H

#include <herald/object.h>
#include <herald/world.h>

HR_BEGIN_C

/// A context like the one that the object's `view` gets, for use between events. It is for calls
/// that take it as const and cannot fail, since there is no event to stop.
hr_context hr_world_reader(const hr_world *world, hr_handle object);

/// Null if the object is gone.
const hr_type *hr_type_of(const hr_context *ctx, hr_handle object);
/// An object's private data, good until the next event. No message if it is gone.
hr_message hr_data_of(const hr_context *ctx, hr_handle object);
/// One of the common structs that the object itself has, counting from 0; no message past the last.
hr_message hr_common_at(const hr_context *ctx, hr_handle object, int index);
/// One of its tags, counting from 0; null past the last.
const char *hr_tag_at(const hr_context *ctx, hr_handle object, int index);

typedef struct hr_traits {
    float z;
    bool paused, deaf, hidden;
} hr_traits;

/// What `hr_object_set_z` and the like have set on the object itself.
hr_traits hr_traits_of(const hr_context *ctx, hr_handle object);

/// Visits `top` and every object below it, parents first and in list order, until `visit` returns
/// false. Returns whether it went to the end. `visit` must not spawn or destroy.
bool hr_object_visit(const hr_context *ctx, hr_handle top,
                     bool (*visit)(void *user, hr_handle object), void *user);

/// The part of a value at a path such as "route[2].x"; "" is all of it. A parcel stands for what it
/// holds. No message if there is no such part.
hr_message hr_value_find(const hr_context *ctx, hr_message value, const char *path);

/// Reads a bool, number, enum, name or handle from text such as "true", "-1.5", "ANGRY" or "12:3".
/// False, with nothing written, if the text is no such value or the type is of another kind.
bool hr_value_read(const hr_schema *schema, const char *text, void *value);

/// The one call here that changes state, so it needs an event. `path` starts with the name of the
/// object's type or of one of its common structs: "Ship.base.at.x". `text` is as for
/// `hr_value_read`, or the new text of a string. False, with nothing changed, if either does not
/// fit; what a parcel holds never changes.
bool hr_field_set(hr_context *ctx, hr_handle object, const char *path, const char *text);

/// Sent to the root of a game, does that. A change that is sent from outside is an event like any
/// other, so it is recorded.
HR_EXTERN_STRUCT(hr_set_field, (hr_handle, object), (hr_string, path), (hr_string, text));

/// What an object is doing. `move`, `tick` and `distribute` all count as its tick.
typedef enum hr_activity {
    HR_ACTIVITY_TICK,
    HR_ACTIVITY_MESSAGE,
    HR_ACTIVITY_GUI,
    HR_ACTIVITY_VIEW,
    HR_ACTIVITY_COUNT,
} hr_activity;

/// Either function may be null. They must change nothing in the world.
typedef struct hr_watcher {
    /// Sees each message just before it is delivered, with its number and its cause.
    void (*delivery)(void *user, const hr_context *ctx, const hr_delivery *delivery);
    /// What happens from now until the next call is that type's work. In a tick, `object` is nobody
    /// where many run at once. A null type means that the event or the picture is done.
    void (*turn)(void *user, const hr_type *type, hr_handle object, hr_activity activity);
    void *user;
} hr_watcher;

/// Whether it is of a system message that its sender's parent has had already, and is climbing on.
bool hr_delivery_is_climbing(const hr_context *ctx, const hr_delivery *delivery);

/// Between events, replaces the world's watcher; zero is none. Watching slows a game down, and does
/// not change it.
void hr_world_watch(hr_world *world, hr_watcher watcher);

/// In `view`, draws another world here, under all that is pushed. It must have the same assets.
/// False if that world has failed or fails now, which leaves the picture unfit to show.
bool hr_draw_world(const hr_context *ctx, hr_world *other, float fraction);

/// In `view`, how many sprites, glyphs and shapes the picture has so far. With a watcher's `turn`,
/// this tells which object drew which.
size_t hr_draws_count(const hr_context *ctx);
/// The upright box around those from `first` up to `end`, on the screen and before any clip.
hr_rect hr_draws_bounds(const hr_context *ctx, size_t first, size_t end);

HR_END_C

#endif
