#include "support/maps.h"
#include "support/studio.h"

static hr_vec2 visitor;
static int visitor_level;

HR_STRUCT(Village, (hr_room, room));

static void village_tick(Village *self, hr_context *ctx) {
    self->room.map = hr_name("level");
    hr_room_tick(ctx, &self->room, visitor, visitor_level);
}

/// The visitor is a white dot, and so is someone upstairs at (30, 2).
static void village_view(const Village *self, const hr_context *ctx) {
    const hr_room *room = &self->room;
    hr_draw_rect(ctx, hr_rect(visitor.x, visitor.y - 2, 1, 3),
                 .z = hr_room_z(ctx, room, visitor, visitor_level));
    hr_draw_rect(ctx, hr_rect(30, 2, 1, 1), .z = hr_room_z(ctx, room, hr_vec2(30, 2), 1),
                 .color = hr_rgba(0xffffff, hr_room_opacity(ctx, room, hr_vec2(30, 2), 1)));
    hr_draw_room(ctx, room);
}

HR_OBJECT(Village, .tick = village_tick, .view = village_view);

static const char *storey(const char *rows, const char *name, const char *type, const char *value) {
    return plan_layer(rows, property_xml(name, type, value));
}

/// The inn is the second cell, and the barn the third. Floors show tile 1, upper ones 2, roofs 3.
static void write_village(void) {
    studio_reset();
    map_folder = ".";
    write_plan(
        ORTHOGONAL, "..../....",
        format_text(
            "<group>%s%s%s%s</group><group>%s%s%s</group>%s<objectgroup>"
            "<object gid='2' y='32'/><object class='stairs' x='24' y='8' width='8' height='8'>"
            "%s</object><object class='stairs' x='48' width='8' height='8'/></objectgroup>",
            property_xml("building", "string", "inn"), storey(" [  /    ", "roof", "bool", "true"),
            plan_layer(" .  /    ", ""), storey(" #  /    ", "level", "int", "1"),
            property_xml("building", "string", "barn"), plan_layer("  . /    ", ""),
            storey("  [ /    ", "roof", "bool", "true"), storey("   #/    ", "level", "int", "-1"),
            property_xml("to", "int", "1")));
}

static void stand(hr_world *world, float x, float y, int level, int ticks) {
    visitor = hr_vec2(x, y);
    visitor_level = level;
    while (ticks-- > 0) assert_true(hr_world_tick(world));
    studio_draw_world(world);
}

static hr_world *enter_village(void) {
    write_village();
    return hr_world_create(
        &(hr_world_options){.root = HR_TYPE(Village), .assets = studio_assets()});
}

#define assert_red(x, y, red) assert_pixel(x, y, (uint32_t)(red) << 16)

TEST(building_opens_floor_by_floor_and_closes_again) {
    hr_world *world = enter_village();
    stand(world, 4, 4, 0, 1);
    assert_red(18, 2, 150);
    assert_pixel(4, 4, 0xffffff);

    stand(world, 20, 12, 0, 7);
    assert_in_range(studio_pixel(18, 2) >> 24, 70, 130);
    stand(world, 20, 12, 0, 9);
    assert_red(18, 2, 50);
    assert_red(34, 2, 150);
    assert_pixel(20, 12, 0xffffff);
    assert_pixel(30, 2, 50 << 16 | 0xff00);

    stand(world, 20, 12, 1, 16);
    assert_red(18, 2, 100);
    assert_pixel(20, 12, 0xffffff);
    assert_pixel(30, 2, 0xffffff);

    stand(world, 4, 4, 0, 16);
    assert_red(18, 2, 150);
    hr_world_free(world);
}

TEST(cellar_hides_all_above_it_and_the_first_tick_cuts) {
    hr_world *world = enter_village();
    stand(world, 60, 12, -1, 1);
    assert_red(50, 2, 100);
    assert_red(18, 2, 0);
    hr_world_free(world);
}

TEST(people_pass_behind_and_before_tile_objects) {
    hr_world *world = enter_village();
    stand(world, 2, 20, 0, 1);
    assert_red(2, 20, 100);
    stand(world, 2, 33, 0, 1);
    assert_pixel(2, 31, 0xffffff);
    hr_world_free(world);
}

static void check_stairs(hr_context *ctx) {
    const hr_room room = {.map = hr_name("level")};
    assert_int_equal(hr_room_climb(ctx, &room, hr_vec2(20, 12), hr_vec2(25, 12), 0), 1);
    assert_int_equal(hr_room_climb(ctx, &room, hr_vec2(25, 12), hr_vec2(26, 12), 0), 0);
    assert_int_equal(hr_room_climb(ctx, &room, hr_vec2(20, 12), hr_vec2(25, 12), -1), -1);
    assert_string_equal(hr_room_building(ctx, &room, hr_vec2(40, 8), 0), "barn");
    assert_string_equal(hr_room_building(ctx, &room, hr_vec2(40, 8), 1), "");
    hr_room_climb(ctx, &room, hr_vec2(40, 4), hr_vec2(50, 4), 0);
}

TEST(stepping_onto_stairs_changes_the_level) {
    write_village();
    assert_contains(try_callback(studio_assets(), check_stairs),
                    "level.tmx:3: the stairs need the int property `to`");
}

RUN_TESTS(building_opens_floor_by_floor_and_closes_again,
          cellar_hides_all_above_it_and_the_first_tick_cuts,
          people_pass_behind_and_before_tile_objects, stepping_onto_stairs_changes_the_level);
