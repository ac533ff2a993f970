/// Runs a game of actors: objects that write what happens to them in the journal, and do as they
/// are told.
#ifndef HERALD_TESTS_THEATRE_H
#define HERALD_TESTS_THEATRE_H

#include "support/studio.h"
#include "support/world.h"

/// An actor's init message. It fills `area`, or else the studio, with its colour if it has one.
HR_STRUCT(Role, (hr_name, name), (uint32_t, rgb), (hr_rect, area), (float, z));
/// An actor that gets one writes "name:note1".
HR_STRUCT(Note, (int, number));
/// `keys` counts the presses that reached it, and `polled` those of the space bar that it polled.
HR_STRUCT(Actor, (Role, role), (int, ticks), (int, keys), (int, polled), (bool, space_is_down),
          (hr_vec2, pointer), (int, clicks));
HR_DECLARE(Actor);

#define ACTOR(id, ...) HR_SCENE(id, Actor, Role, .name = {id}, __VA_ARGS__)
HR_STRUCT(Purse, (int, coins));
/// Has the scenes "a" (red), "b" (green) and "c" (blue), and a Purse as common data.
extern hr_game drama;

typedef void cue(const Actor *self, hr_context *ctx);
#define CUE(name) static void name(HR_UNUSED const Actor *self, HR_UNUSED hr_context *ctx)

extern struct theatre {
    hr_world *world;
    bool has_quit;
    /// Keeps `init` and `leave` out of the journal.
    bool is_quiet;
    /// Each runs in every actor, after its own work. `on_key` is for a press, and true blocks it.
    cue *on_init, *on_tick, *on_leave;
    void (*on_view)(const Actor *self, const hr_context *ctx);
    bool (*on_key)(const Actor *self, hr_context *ctx, hr_key key);
} theatre;

/// Starts afresh in the studio, with no cues, and runs the first tick. The journal is then empty.
void open_theatre(const hr_game *game);
/// The two halves of that, without the tick.
void reset_theatre(void);
void start_play(const hr_game *game);

bool plays(const Actor *actor, const char *role);
/// The latest actor to start in that role; `actor` is null once it has gone.
hr_handle handle_of(const char *role);
const Actor *actor(const char *role);

/// These fail the test if the world stops.
void run_ticks(int count);
void give_event(hr_event event);
void press(hr_key key);
void release(hr_key key);
void tap(hr_key key);
void click(float x, float y);
void act(const char *role, cue *what);
/// An actor sends a message to its parent.
#define ask(role, ...) assert_no_error(try_message(role, hr_message(__VA_ARGS__)))
const char *scene_line(void);

/// These give the world's error, or null.
const char *try_act(const char *role, cue *what);
const char *try_message(const char *role, hr_message message);
void assert_no_error(const char *error);

#endif
