// One client's character. Its first line is its name.
#include "player.h"

enum { HEALTHY = 50, SECONDS_TO_NAME = 60, CROWD = 50 };

HR_STRUCT(NameIsDue);

static bool has_name(const Player *self) {
    return *self->base.name.text;
}

void show(const Player *self, hr_context *ctx, const char *text) {
    hr_send(ctx, HR_PARENT, hr_telnet_write, self->client, hr_string_format(ctx, "%s", text));
}

// In a crowd it goes unseen, or one explosion would make a line for every pair of players.
void act(const Player *self, hr_context *ctx, const char *deed) {
    if (hr_count(ctx, hr_tagged("things", self->base.room.text)) > CROWD) return;
    announce(ctx, &self->base, hr_string_format(ctx, "%s %s.", self->base.name.text, deed));
}

void arrive(Player *self, hr_context *ctx, hr_name room) {
    hr_handle chat = hr_common(ctx, Landmarks)->chat;
    move_to(ctx, &self->base, room);
    hr_send(ctx, chat, hr_chat_move, room);
    act(self, ctx, "arrives");
    obey(self, ctx, "look");
    hr_name language = language_of(&room);
    if (!*language.text) return;
    hr_send(ctx, chat, hr_chat_learn, language);
    show(self, ctx, hr_format(ctx, "What is written here teaches you to speak %s.", language.text));
}

static void connect_client(Player *self, hr_context *ctx, const Connect *connection) {
    self->client = connection->client;
    self->health = HEALTHY;
    self->base.state = hr_name("is here");
    show(self, ctx, "Welcome to Herald's Keep. What is your name?");
    hr_timer_after(ctx, SECONDS_TO_NAME, NameIsDue);
}

static void name_is_due(Player *self, hr_context *ctx, HR_UNUSED const NameIsDue *message) {
    if (!has_name(self)) obey(self, ctx, "quit");
}

static void typed(Player *self, hr_context *ctx, const Typed *line) {
    if (has_name(self))
        obey(self, ctx, hr_string_text(ctx, line->text));
    else
        hr_send(ctx, hr_common(ctx, Landmarks)->chat, hr_chat_join, line->text, HALL);
}

static void joined(Player *self, hr_context *ctx, const hr_chat_joined *reply) {
    if (!reply->ok) {
        show(self, ctx,
             hr_format(ctx, "%s What is your name?", hr_string_text(ctx, reply->problem)));
        return;
    }
    self->base.name = reply->name;
    show(self, ctx, hr_format(ctx, "Hello, %s. Type \"help\" for the commands.", reply->name.text));
    arrive(self, ctx, HALL);
}

static void heard(Player *self, hr_context *ctx, const hr_chat_heard *speech) {
    hr_send(ctx, HR_PARENT, hr_telnet_write, self->client, speech->line);
}

static void told(Player *self, hr_context *ctx, const Tell *news) {
    hr_send(ctx, HR_PARENT, hr_telnet_write, self->client, news->text);
}

static void carry(Player *self, const Carry *load) {
    self->carried = load->thing;
}

static void hurt(Player *self, hr_context *ctx, const char *how, int points) {
    show(self, ctx, hr_format(ctx, "You are %s for %d points!", how, points));
    self->health -= points;
    if (self->health > 0) return;
    self->health = HEALTHY;
    show(self, ctx, "You black out, and come round somewhere else.");
    act(self, ctx, "is carried off");
    arrive(self, ctx, hr_name("inn"));
}

static void hit(Player *self, hr_context *ctx, const PhysicalDamage *blow) {
    hurt(self, ctx, "hit", blow->points);
}

static void burned(Player *self, hr_context *ctx, const FireDamage *fire) {
    hurt(self, ctx, "burned", fire->points);
}

static void healed(Player *self, hr_context *ctx, const Heal *cure) {
    self->health = cure->points < HEALTHY - self->health ? self->health + cure->points : HEALTHY;
    show(self, ctx, hr_format(ctx, "You feel better: %d of %d.", self->health, HEALTHY));
}

static void rest(Player *self, float dt) {
    if (self->effort > 0) self->effort -= dt;
}

static void player_leave(Player *self, hr_context *ctx) {
    if (!has_name(self)) return;
    hr_send(ctx, hr_common(ctx, Landmarks)->chat, hr_chat_leave);
    if (self->carried.index) hr_send(ctx, self->carried, Drop, self->base.room);
    act(self, ctx, "fades away");
}

HR_HANDLERS(Player, (Connect, connect_client), (NameIsDue, name_is_due), (Typed, typed),
            (hr_chat_joined, joined), (hr_chat_heard, heard), (Tell, told), (Carry, carry),
            (PhysicalDamage, hit), (FireDamage, burned), (Heal, healed));
HR_OBJECT(Player, .move = rest, .leave = player_leave, .on = Player_on, .ignore_missing = true);
