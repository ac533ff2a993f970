// The plan of the keep, and moving about in it.
#include "mud.h"

#include <stdlib.h>

enum { BEDROOMS = 999 };

static const struct {
    const char *name, *description;
} rooms[] = {
    {"hall", "The Great Hall\nBanners stir over a cold hearth. The vault lies north, the garden "
             "east and the inn south."},
    {"garden", "The Garden\nElves have carved their songs on every tree. The hall lies west."},
    {"vault", "The Vault\nGold, heaped to the rafters, and dwarven runes. The hall lies south."},
    {"inn", "The Inn\nA corridor runs out of sight, with bedrooms from 1 to 999: try \"go 7\". "
            "The hall lies north."},
};

static const struct {
    const char *from, *way;
    hr_name to;
} ways[] = {
    {"hall", "north", {"vault"}}, {"hall", "east", {"garden"}}, {"hall", "south", {"inn"}},
    {"vault", "south", {"hall"}}, {"garden", "west", {"hall"}}, {"inn", "north", {"hall"}},
};

static bool is_bedroom(const hr_name *room) {
    char *end;
    long number = strtol(room->text, &end, 10);
    return room->text[0] >= '1' && room->text[0] <= '9' && !*end && number <= BEDROOMS;
}

const char *describe_room(const hr_name *room) {
    for (size_t i = 0; i < HR_COUNT(rooms); i++)
        if (hr_name_is(room, rooms[i].name)) return rooms[i].description;
    return "A Bedroom\nBunks line the walls. The way out leads to the inn.";
}

hr_name language_of(const hr_name *room) {
    if (hr_name_is(room, "garden")) return hr_name("elvish");
    return hr_name_is(room, "vault") ? hr_name("dwarvish") : hr_name("");
}

hr_name room_beyond(const hr_name *room, const hr_name *way) {
    if (hr_name_is(room, "inn") && is_bedroom(way)) return *way;
    if (is_bedroom(room) && (hr_name_is(way, "out") || hr_name_is(way, "inn")))
        return hr_name("inn");
    for (size_t i = 0; i < HR_COUNT(ways); i++) {
        bool is_initial = way->text[0] == ways[i].way[0] && !way->text[1];
        bool is_named = hr_name_is(way, ways[i].way) || hr_name_is(way, ways[i].to.text);
        if (hr_name_is(room, ways[i].from) && (is_initial || is_named)) return ways[i].to;
    }
    return hr_name("");
}

void move_to(hr_context *ctx, Thing *thing, hr_name room) {
    hr_object_remove_tag(ctx, ctx->self, thing->room.text);
    if (*room.text) hr_object_add_tag(ctx, ctx->self, room.text);
    thing->room = room;
}

void announce(hr_context *ctx, const Thing *thing, hr_string text) {
    HR_EACH (ctx, it, hr_tagged("things", thing->room.text))
        if (!hr_same(it.handle, ctx->self)) hr_send(ctx, it.handle, Tell, text);
}
