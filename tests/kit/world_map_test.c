#include "support/maps.h"
#include "support/studio.h"

/// From home to the port, the way by the mill is shorter than the coast road. No road reaches the
/// isle.
static const char *run_on_land(const char *more, void (*callback)(hr_context *ctx)) {
    hr_assets *assets = scratch_assets();
    write_level(
        ORTHOGONAL, 20, 20,
        format_text("<objectgroup><object class='place' name='home'/>"
                    "<object class='place' name='mill' x='100'/>"
                    "<object class='place' name='port' x='200'/>"
                    "<object class='place' name='isle' x='190' y='200'>%s</object>"
                    "<object class='road'><polyline points='2,1 99,0'/></object>"
                    "<object class='road' x='200'><polyline points='0,0 -100,0'/></object>"
                    "<object class='road'><polyline points='200,0 200,80 0,80 0,0'/></object>"
                    "\n%s</objectgroup>",
                    property_xml("known", "bool", "true"), more));
    return try_callback(assets, callback);
}

static hr_world_map at_home(hr_context *ctx) {
    hr_world_map land = {.map = hr_name("level"), .speed = 600};
    hr_world_map_visit(ctx, &land, "home");
    return land;
}

static float journey(hr_world_map *land, hr_context *ctx, const char *place) {
    assert_true(hr_world_map_travel(ctx, land, place));
    assert_false(hr_world_map_travel(ctx, land, "home"));
    float length = 0;
    for (bool arrived = false; !arrived;) {
        hr_vec2 from = land->marker;
        arrived = hr_world_map_tick(ctx, land);
        length += hr_distance(from, land->marker);
    }
    assert_string_equal(land->place.text, place);
    assert_false(hr_world_map_tick(ctx, land));
    return length;
}

static void check_travel(hr_context *ctx) {
    hr_world_map land = at_home(ctx);
    assert_false(hr_world_map_travel(ctx, &land, "port"));
    assert_false(hr_world_map_travel(ctx, &land, "isle"));
    assert_true(hr_world_map_discover(ctx, &land, "port"));
    assert_false(hr_world_map_discover(ctx, &land, "port"));
    assert_float_equal(journey(&land, ctx, "port"), 360, 0.5);
    assert_false(hr_world_map_knows(ctx, &land, "mill"));
    assert_int_equal(hr_world_map_discover_neighbors(ctx, &land, "port"), 1);
    assert_float_equal(journey(&land, ctx, "home"), 200, 0.5);
}

TEST(travel_takes_the_shortest_way_through_known_places) {
    assert_string_equal(run_on_land("", check_travel), "");
}

static void check_choosing(hr_context *ctx) {
    hr_world_map land = at_home(ctx);
    assert_string_equal(hr_world_map_place_at(ctx, &land, hr_vec2(98, 3), 20), "");
    assert_string_equal(hr_world_map_place_toward(ctx, &land, "home", hr_vec2(1, 0)), "isle");
    hr_world_map_discover_neighbors(ctx, &land, "home");
    assert_string_equal(hr_world_map_place_at(ctx, &land, hr_vec2(98, 3), 20), "mill");
    assert_string_equal(hr_world_map_place_toward(ctx, &land, "home", hr_vec2(1, 0)), "mill");
    assert_string_equal(hr_world_map_place_toward(ctx, &land, "port", hr_vec2(0, 1)), "isle");
    assert_string_equal(hr_world_map_place_toward(ctx, &land, "home", hr_vec2(-1, 0)), "home");
}

TEST(only_known_places_can_be_chosen) {
    assert_string_equal(run_on_land("", check_choosing), "");
}

static void ask_for_mil(hr_context *ctx) {
    hr_world_map land = at_home(ctx);
    hr_world_map_discover(ctx, &land, "mil");
}

TEST(mistake_in_the_network_is_named) {
    assert_contains(run_on_land("", ask_for_mil), "no place \"mil\"; did you mean \"mill\"?");
    assert_contains(run_on_land("<object class='place' name='port'/>", ask_for_mil),
                    "level.tmx:4: two places are named \"port\"");
    assert_contains(
        run_on_land("<object class='road'><polyline points='0,0 9,9'/></object>", ask_for_mil),
        "level.tmx:4: the road joins no two places");
}

static void draw_land(const hr_context *ctx) {
    hr_draw_world_map(ctx, &(hr_world_map){.map = hr_name("level")}, .radius = 2);
}

TEST(place_is_not_drawn_until_it_is_known) {
    studio_reset();
    map_folder = ".";
    write_level(ORTHOGONAL, 4, 4,
                format_text("<objectgroup><object class='place' name='a' gid='1' y='16'>%s</object>"
                            "<object class='place' name='b' gid='1' x='48' y='16'/>"
                            "<object class='road' y='8'><polyline points='8,0 56,0'/></object>"
                            "</objectgroup>",
                            property_xml("known", "bool", "true")));
    map_folder = "assets";
    studio_draw(draw_land);
    assert_pixel(2, 2, tile_pixel(2, 2) >> 8);
    assert_pixel(50, 2, 0);
    assert_pixel(32, 8, 0);
}

RUN_TESTS(place_is_not_drawn_until_it_is_known, travel_takes_the_shortest_way_through_known_places,
          only_known_places_can_be_chosen, mistake_in_the_network_is_named);
