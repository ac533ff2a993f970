// Deep trees, many groups, changes of scene, and stages inside a scene.
#include "trial.h"

HR_SYSTEM_MESSAGE(Flare);
HR_STRUCT(Link, (int, below), (int, side));
HR_DECLARE(Link);

static void link_init(Link *self, hr_context *ctx) {
    if (self->below) hr_spawn(ctx, "next", Link, Link, .below = self->below - 1);
}

static void link_tick(Link *self, hr_context *ctx) {
    if (self->below) return;
    self->side += hr_common(ctx, Team)->side;
    hr_send(ctx, HR_PARENT, Flare);
}

HR_OBJECT(Link, .init = link_init, .tick = link_tick, .groups = HR_GROUPS({.name = "next"}));

static void spawn_chain(void *self, hr_context *ctx) {
    hr_spawn(ctx, "objects", Link, Link, .below = ((trial *)self)->size - 1);
}

/// One level of a chain is ticked, and passed by a system message and a search for common data.
static void tick_chain(trial *self) {
    trial_tick(self);
}
TRIAL("tree-deep", spawn_chain, tick_chain, 3, 12, 120);

HR_STRUCT(Squad);

static void squad_init(HR_UNUSED Squad *self, hr_context *ctx) {
    hr_spawn(ctx, "units", Unit);
    hr_spawn(ctx, "units", Unit);
}

static void squad_distribute(HR_UNUSED Squad *self, hr_context *ctx) {
    hr_send(ctx, hr_all("units"), Poke, 1);
}

HR_OBJECT(Squad, .init = squad_init, .distribute = squad_distribute,
          .groups = HR_GROUPS({.name = "units"}));

static void spawn_squads(void *self, hr_context *ctx) {
    for (int i = 0; i < ((trial *)self)->size; i++) hr_spawn(ctx, "objects", Squad);
}

/// A parent is ticked, and sends to its two children.
static void tick_squads(trial *self) {
    trial_tick(self);
}
TRIAL("tree-wide", spawn_squads, tick_squads, 100, 10000, 100000);

#define TEN(prefix)                                                                             \
    {.name = prefix "0"}, {.name = prefix "1"}, {.name = prefix "2"}, {.name = prefix "3"},     \
        {.name = prefix "4"}, {.name = prefix "5"}, {.name = prefix "6"}, {.name = prefix "7"}, \
        {.name = prefix "8"}, {                                                                 \
        .name = prefix "9"                                                                      \
    }
#define HUNDRED(prefix)                                                                  \
    TEN(prefix "0"), TEN(prefix "1"), TEN(prefix "2"), TEN(prefix "3"), TEN(prefix "4"), \
        TEN(prefix "5"), TEN(prefix "6"), TEN(prefix "7"), TEN(prefix "8"), TEN(prefix "9")

HR_STRUCT(TwoRows);
HR_OBJECT(TwoRows, .groups = HR_GROUPS({.name = "row0"}, {.name = "row1"}));
HR_STRUCT(TenRows);
HR_OBJECT(TenRows, .groups = HR_GROUPS(TEN("row")));
HR_STRUCT(HundredRows);
HR_OBJECT(HundredRows, .groups = HR_GROUPS(HUNDRED("row")));

static void spawn_rows(void *self, hr_context *ctx) {
    trial *it = self;
    const hr_type *type = it->size == 2    ? HR_TYPE(TwoRows)
                          : it->size == 10 ? HR_TYPE(TenRows)
                                           : HR_TYPE(HundredRows);
    it->scene = hr_spawn_type(ctx, "objects", type, (hr_message){0});
}

/// Spawns into one of a parent's groups, sends to it, and empties it.
static void use_rows(trial *self, hr_context *ctx) {
    const hr_group *groups = hr_type_of(ctx, ctx->self)->groups;
    for (int i = 0; i < self->size; i++) {
        hr_destroy(ctx, self->objects[i]);
        self->objects[i] = hr_spawn(ctx, groups[i].name, Unit);
        hr_send(ctx, hr_all(groups[i].name), Poke, 1);
    }
}
EVENT_TRIAL("groups", spawn_rows, use_rows, 2, 10, 100);

HR_STRUCT(Level, (int, size));

static void level_init(Level *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) hr_spawn(ctx, "units", Unit);
}

HR_OBJECT(Level, .init = level_init, .groups = HR_GROUPS({.name = "units"}));
HR_GAME(levels, .scenes = HR_SCENES(HR_SCENE("level", Level)));

static void spawn_stage(void *self, hr_context *ctx) {
    ((trial *)self)->objects[0] =
        hr_spawn(ctx, "objects", hr_stage, hr_start_game, .game = hr_name("levels"));
}

/// An operation is one object of the scene that ends, and one of the scene that starts.
static void change_level(trial *self, hr_context *ctx) {
    hr_send(ctx, self->objects[0], hr_change_scene, .name = hr_name("level"),
            .init = hr_parcel(ctx, Level, self->size));
}
EVENT_TRIAL("scene-change", spawn_stage, change_level, 1, 10000, 100000);

/// Ends a game on an inner stage, and starts another.
static void restart_stages(trial *self, hr_context *ctx) {
    for (int i = 0; i < self->size; i++) {
        hr_destroy(ctx, self->objects[i]);
        self->objects[i] =
            hr_spawn(ctx, "objects", hr_stage, hr_start_game, .game = hr_name("levels"));
    }
}
EVENT_TRIAL("stages-start", NULL, restart_stages, 4, 1000, 10000);

static void spawn_stages(void *self, hr_context *ctx) {
    restart_stages(self, ctx);
}

static void tick_stages(trial *self) {
    trial_tick(self);
}
TRIAL("stages-tick", spawn_stages, tick_stages, 4, 1000, 10000);

static void describe_stages(trial *self, hr_context *ctx) {
    self->sum += strlen(hr_stage_describe(ctx));
}
EVENT_TRIAL("stages-describe", spawn_stages, describe_stages, 4, 1000, 10000);
