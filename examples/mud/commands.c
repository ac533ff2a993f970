// What a player can type. All that is about talking goes to the chat.
#include "player.h"

enum { MOST_EFFORT = 15, MOST_LISTED = 24 };

static void help(Player *self, hr_context *ctx, HR_UNUSED const hr_name *word) {
    show(self, ctx,
         "look, go WAY, take key, drop key, unlock door, quit\n"
         "cast explosion, cast rain, cast heal\n"
         "say TEXT, shout TEXT, whisper NAME TEXT\n"
         "join party NAME, invite party PLAYER, leave party, party TEXT\n"
         "join guild NAME, invite guild PLAYER, leave guild, guild TEXT\n"
         "ignore NAME, unignore NAME, speak LANGUAGE, speak common");
}

static void look(Player *self, hr_context *ctx, HR_UNUSED const hr_name *word) {
    show(self, ctx, describe_room(&self->base.room));
    hr_target here = hr_tagged("things", self->base.room.text);
    int listed = 0;
    HR_EACH (ctx, it, here) {
        if (hr_same(it.handle, ctx->self)) continue;
        if (listed++ == MOST_LISTED) {
            show(self, ctx, hr_format(ctx, "And %d more.", hr_count(ctx, here) - listed));
            return;
        }
        const Thing *thing = hr_base(ctx, it.handle, Thing);
        show(self, ctx, hr_format(ctx, "%s %s.", thing->name.text, thing->state.text));
    }
}

static void go(Player *self, hr_context *ctx, const hr_name *way) {
    hr_name room = room_beyond(&self->base.room, way);
    const Thing *door = hr_base(ctx, hr_common(ctx, Landmarks)->door, Thing);
    if (!*room.text) {
        show(self, ctx, "You cannot go that way.");
    } else if (hr_name_is(&room, "vault") && door->bars_the_way) {
        show(self, ctx, "The door is locked.");
    } else {
        act(self, ctx, "leaves");
        arrive(self, ctx, room);
    }
}

static bool is_here(const Player *self, const hr_context *ctx, hr_handle thing) {
    return hr_object_has_tag(ctx, thing, self->base.room.text);
}

static void take(Player *self, hr_context *ctx, const hr_name *what) {
    hr_handle key = hr_common(ctx, Landmarks)->key;
    if (!hr_name_is(what, "key") || !is_here(self, ctx, key)) {
        show(self, ctx, "There is no such thing here to take.");
        return;
    }
    hr_action when_taken = {0};
    hr_send(ctx, &when_taken, Carry, key);
    hr_send(ctx, &when_taken, Tell, hr_string_format(ctx, "You take the key."));
    hr_send(ctx, key, Take, when_taken);
    act(self, ctx, "takes the key");
}

static void drop(Player *self, hr_context *ctx, HR_UNUSED const hr_name *what) {
    show(self, ctx, self->carried.index ? "You drop the key." : "You carry nothing.");
    if (!self->carried.index) return;
    hr_send(ctx, self->carried, Drop, self->base.room);
    self->carried = (hr_handle){0};
    act(self, ctx, "drops the key");
}

static void unlock(Player *self, hr_context *ctx, HR_UNUSED const hr_name *what) {
    hr_handle door = hr_common(ctx, Landmarks)->door;
    if (is_here(self, ctx, door))
        hr_send(ctx, door, Unlock, self->carried);
    else
        show(self, ctx, "There is no door here.");
}

// A spell is a file in assets/spells. It records an action, for everything in the room.
static void cast(Player *self, hr_context *ctx, const hr_name *spell) {
    static const char *const spells[] = {"explosion", "rain", "heal"};
    for (size_t i = 0; i < HR_COUNT(spells); i++) {
        if (!hr_name_is(spell, spells[i])) continue;
        hr_script_result script =
            hr_script_run(ctx, hr_format(ctx, "spells/%s", spells[i]),
                          .allows = HR_ALLOWS(Tell, PhysicalDamage, FireDamage, Heal, Douse));
        if (script.error) {
            show(self, ctx, hr_format(ctx, "The spell fizzles: %s", script.error));
            return;
        }
        act(self, ctx, hr_format(ctx, "casts %s", spells[i]));
        hr_perform(ctx, script.action, hr_tagged("things", self->base.room.text));
        return;
    }
    show(self, ctx, "You know the spells explosion, rain and heal.");
}

static void quit(Player *self, hr_context *ctx, HR_UNUSED const hr_name *word) {
    show(self, ctx, "Farewell.");
    hr_send(ctx, HR_PARENT, hr_telnet_close, self->client);
}

static const struct command {
    const char *name;
    void (*run)(Player *self, hr_context *ctx, const hr_name *word);
    /// What others notice takes effort, so that nobody can fill their screens with it.
    float effort;
} commands[] = {{"help", help, 0}, {"look", look, 0},     {"quit", quit, 0}, {"go", go, 1},
                {"take", take, 1}, {"unlock", unlock, 1}, {"drop", drop, 1}, {"cast", cast, 3}};

static void attempt(Player *self, hr_context *ctx, const struct command *command, hr_name word) {
    if (self->effort + command->effort > MOST_EFFORT) {
        show(self, ctx, "You are out of breath.");
        return;
    }
    self->effort += command->effort;
    command->run(self, ctx, &word);
}

void obey(Player *self, hr_context *ctx, const char *line) {
    hr_name verb, word;
    hr_chat_take_word(hr_chat_take_word(line, &verb), &word);
    verb = hr_name_lowered(verb);
    for (size_t i = 0; i < HR_COUNT(commands); i++) {
        if (!hr_name_is(&verb, commands[i].name)) continue;
        attempt(self, ctx, &commands[i], hr_name_lowered(word));
        return;
    }
    if (hr_chat_has_command(verb.text))
        hr_send(ctx, hr_common(ctx, Landmarks)->chat, hr_chat_input,
                hr_string_format(ctx, "/%s", line));
    else if (*verb.text)
        show(self, ctx, "That is not a command. Type \"help\".");
}
