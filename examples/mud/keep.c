// The one scene. It gives each client a player, and hands that player the client's lines.
#include "mud.h"

HR_STRUCT(Keep);

static void keep_init(HR_UNUSED Keep *self, hr_context *ctx) {
    Landmarks *landmarks = hr_common(ctx, Landmarks);
    hr_chat_rules rules = {.burst = 20, .lines_per_second = 2};
    rules.masked = hr_string_format(ctx, "darn heck");
    rules.blocked = hr_string_format(ctx, "goldseller");
    rules.logger = hr_spawn(ctx, "services", Scribe);
    landmarks->chat =
        hr_spawn_type(ctx, "services", HR_TYPE(hr_chat), hr_message_of(hr_chat_rules, &rules));
    landmarks->door = hr_spawn(ctx, "things", Door);
    landmarks->key = hr_spawn(ctx, "things", Key);
}

static hr_name tag_of(hr_context *ctx, uint32_t client) {
    return hr_name_from(ctx, hr_format(ctx, "client %u", (unsigned)client));
}

static hr_handle player_of(hr_context *ctx, uint32_t client) {
    hr_name tag = tag_of(ctx, client);
    return hr_first(ctx, hr_tagged("things", tag.text));
}

static void started(HR_UNUSED Keep *self, hr_context *ctx,
                    HR_UNUSED const hr_telnet_started *news) {
    HR_EACH (ctx, it, hr_tagged("things", "player")) hr_destroy(ctx, it.handle);
}

static void opened(HR_UNUSED Keep *self, hr_context *ctx, const hr_telnet_opened *news) {
    hr_handle player = hr_spawn(ctx, "things", Player, Connect, news->client);
    hr_name tag = tag_of(ctx, news->client);
    hr_object_add_tag(ctx, player, tag.text);
    hr_object_add_tag(ctx, player, "player");
}

static void typed(HR_UNUSED Keep *self, hr_context *ctx, const hr_telnet_line *line) {
    hr_send(ctx, player_of(ctx, line->client), Typed, line->text);
}

static void closed(HR_UNUSED Keep *self, hr_context *ctx, const hr_telnet_closed *news) {
    hr_destroy(ctx, player_of(ctx, news->client));
}

HR_HANDLERS(Keep, (hr_telnet_started, started), (hr_telnet_opened, opened), (hr_telnet_line, typed),
            (hr_telnet_closed, closed));
HR_OBJECT(Keep, .init = keep_init, .on = Keep_on, .common = HR_SCHEMA(Landmarks),
          .groups = HR_GROUPS({.name = "services"}, {.name = "things", .base = HR_SCHEMA(Thing)}));
