#include "support/maps.h"
#include "support/world.h"

HR_ENUM(Mood, CALM, ANGRY);
HR_ARRAY(Patrol, hr_vec2);
HR_ARRAY(Numbers, int);
HR_STRUCT(Purse, (uint8_t, coins), (hr_color, color));
HR_STRUCT(Post, (hr_vec2, at), (hr_name, name), (int, level), (Mood, mood), (float, speed),
          (bool, armed), (hr_string, greeting), (Purse, purse), (Numbers, keys), (Patrol, patrol));
HR_STRUCT(Guard);

static void guard_post(HR_UNUSED Guard *self, hr_context *ctx, const Post *post) {
    note("%s", printed(ctx, (hr_message){HR_SCHEMA(Post), post}));
}

HR_HANDLERS(Guard, (Post, guard_post));
HR_OBJECT(Guard, .on = Guard_on, .from_map = HR_SCHEMA(Post));

HR_STRUCT(Lever, (hr_body, base), (int, id), (hr_handle, gate), (bool, solid));

static void lever_init(Lever *self, hr_context *ctx) {
    const hr_body *gate = hr_base(ctx, self->gate, hr_body);
    note("%d:%g,%g+%g+%g>%g%s", self->id, self->base.at.x, self->base.at.y, self->base.size.x,
         self->base.radius, gate ? gate->at.x : 0, self->solid ? "!" : "");
}

HR_OBJECT(Lever, .init = lever_init);

static void spawn_all(hr_context *ctx) {
    int count = hr_map_spawn(ctx, level_map(ctx), "a");
    assert_int_equal(count, hr_count(ctx, hr_all("a")));
}

static void spawn_known_in_cellar(hr_context *ctx) {
    const hr_map *map = level_map(ctx);
    hr_map_spawn(ctx, map, "a", .layer = hr_map_layer_named(ctx, map, "cellar"),
                 .skip_unknown = true);
}

static const char *run_on(const char *body, void (*function)(hr_context *ctx)) {
    hr_assets *assets = scratch_assets();
    write_level(ORTHOGONAL, 4, 4, body);
    return as_root(
        start_world_with((hr_world_options){.root = HR_TYPE(TestRoot), .assets = assets}),
        function);
}

static const char *spawn_objects(const char *objects) {
    return run_on(format_text("<objectgroup>%s</objectgroup>", objects), spawn_all);
}

static const char *spawn_with(const char *class_name, const char *name, const char *type,
                              const char *value) {
    return spawn_objects(format_text("<object id='1' class='%s'>\n%s</object>", class_name,
                                     property_xml(name, type, value)));
}

TEST(properties_fill_the_init_message_by_name) {
    const char *body = format_text(
        "<objectgroup offsetx='100'>%s<object id='1' class='Guard' name='north' x='8' y='4' "
        "width='4' height='2'><properties><property name='mood' value='angry'/>"
        "<property name='speed' type='int' value='3'/><property name='greeting' value='100%%s'/>"
        "<property name='armed' type='bool' value='true'/><property name='purse' type='class'>"
        "<properties><property name='coins' type='int' value='255'/>"
        "<property name='color' type='color' value='#ff010203'/></properties></property>"
        "<property name='keys' type='list'><item type='int' value='4'/><item type='int' value='5'/>"
        "</property><property name='patrol' type='object' value='2'/></properties></object>"
        "<object id='2' x='1' y='2'><polyline points='0,0 5,6'/></object></objectgroup>",
        property_xml("level", "int", "2"));
    assert_string_equal(run_on(body, spawn_all), "");
    char squeezed[400] = "", *next = squeezed;
    for (const char *c = journal(); *c; c++)
        if (*c != ' ' && *c != '"') *next++ = *c;
    assert_string_equal(squeezed,
                        "{at:{x:110,y:5},name:north,level:2,mood:ANGRY,speed:3,armed:true,"
                        "greeting:100%s,purse:{coins:255,color:{r:1,g:2,b:3,a:255}},"
                        "keys:[4,5],patrol:[{x:101,y:2},{x:106,y:8}]}");
}

TEST(type_with_no_message_is_filled_itself_and_gets_its_body) {
    assert_string_equal(
        spawn_objects("<object id='4' class='Lever' x='10' y='20' width='8' height='8'><ellipse/>"
                      "</object><object id='5' class='Lever' gid='2' x='32' y='32'/><object/>"),
        "");
    assert_journal("4:14,24+0+4>0 5:40,24+16+0>0!");
}

TEST(tile_object_gets_the_body_of_its_tiles_collision_shapes) {
    const char *tileset =
        "<tileset firstgid='9' name='more' tilewidth='16' tileheight='16' tilecount='4' "
        "columns='4'><image source='tiles.png' width='64' height='16'/>"
        "<tile id='0'><objectgroup><object x='2' y='8' width='8' height='8'><ellipse/></object>"
        "<object x='15' y='1'><point/></object></objectgroup></tile>"
        "<tile id='1'><objectgroup><object x='2' y='8' width='8' height='8'><ellipse/></object>"
        "<object x='4' y='2'><polygon points='0,0 10,0 0,3'/></object></objectgroup></tile>"
        "</tileset>";
    const char *objects = "<object id='1' class='Lever' gid='3' x='32' y='32'/>"
                          "<object id='2' class='Lever' gid='2147483651' y='32' width='32' "
                          "height='32'/><object id='3' class='Lever' gid='9' y='16'/>"
                          "<object id='4' class='Lever' gid='10' y='16'/>";
    assert_string_equal(
        run_on(format_text("%s<objectgroup>%s</objectgroup>", tileset, objects), spawn_all), "");
    assert_journal("1:36,24+8+0>0 2:24,16+16+0>0 3:6,12+0+4>0 4:8,9+12+0>0");
}

TEST(object_that_another_refers_to_is_spawned_first_and_once) {
    assert_string_equal(spawn_objects(format_text("<object id='1' class='Lever'>%s</object>"
                                                  "<object id='2' class='Lever' x='7'/>",
                                                  property_xml("gate", "object", "2"))),
                        "");
    assert_journal("2:7,0+0+0>0 1:0,0+0+0>7");
    assert_contains(spawn_with("Lever", "gate", "object", "1"), "which refers back to it");
    assert_contains(spawn_with("Lever", "gate", "object", "9"), "no object with that id");
}

TEST(one_group_can_be_spawned_alone) {
    assert_string_equal(run_on("<objectgroup><object id='1' class='Lever'/></objectgroup>"
                               "<group name='cellar'><objectgroup><object id='2' class='Lever'/>"
                               "<object class='Ghost'/></objectgroup></group>",
                               spawn_known_in_cellar),
                        "");
    assert_journal("2:0,0+0+0>0");
}

static void spawn_by_layer(hr_context *ctx) {
    assert_int_equal(hr_map_spawn(ctx, level_map(ctx), NULL), 3);
    assert_int_equal(hr_count(ctx, hr_all("a")), 1);
    assert_int_equal(hr_count(ctx, hr_all("b")), 2);
}

TEST(with_no_group_each_layer_names_its_own) {
    assert_string_equal(
        run_on("<objectgroup name='b'><object class='Guard'/><object class='Guard'/></objectgroup>"
               "<objectgroup name='a'><object class='Guard'/></objectgroup>",
               spawn_by_layer),
        "");
}

TEST(mistake_in_an_object_names_the_line_and_the_mend) {
    assert_contains(spawn_objects("<object class='Gaurd'/>"),
                    "level.tmx:3: the class \"Gaurd\" is no object type; did you mean \"Guard\"?");
    assert_contains(
        spawn_with("Guard", "sped", "int", "1"),
        "level.tmx:4: Post has no field for the property \"sped\"; did you mean \"speed");
    assert_contains(
        spawn_with("Guard", "speed", "string", "fast"),
        "level.tmx:4: the property \"speed\" (fast) does not fit a field of type float");
    assert_contains(spawn_with("Guard", "level", "float", "1.5"), "does not fit");
    assert_contains(spawn_with("Guard", "level", "int", "3000000000"), "does not fit");
    assert_contains(spawn_with("Guard", "mood", "string", "angri"), "did you mean \"ANGRY\"?");
}

HR_STRUCT(Dial, (int8_t, small), (int16_t, middle), (int64_t, large), (double, fine));

static void dial_init(Dial *self, HR_UNUSED hr_context *ctx) {
    note("%d %d %lld %.10g", self->small, self->middle, (long long)self->large, self->fine);
}

HR_OBJECT(Dial, .init = dial_init);

TEST(number_fills_a_field_of_any_width_and_no_more) {
    const char *const cases[][3] = {{"small", "-128", "-128 0 0 0"},
                                    {"middle", "-32768", "0 -32768 0 0"},
                                    {"large", "-5000000000", "0 0 -5000000000 0"},
                                    {"fine", "0.123456789", "0 0 0 0.123456789"}};
    for (size_t i = 0; i < HR_COUNT(cases); i++) {
        assert_string_equal(spawn_with("Dial", cases[i][0], "float", cases[i][1]), "");
        assert_journal(cases[i][2]);
    }
    assert_contains(spawn_with("Dial", "middle", "int", "32768"), "does not fit a field of type");
}

TEST(unknown_layer_and_overlong_name_are_refused) {
    assert_contains(run_on("<objectgroup name='celler'/>", spawn_known_in_cellar),
                    "has no layer \"cellar\"; did you mean \"celler\"?");
    assert_contains(spawn_objects(format_text("<object class='Guard' name='%0*d'/>",
                                              HR_MAX_NAME_LENGTH + 1, 0)),
                    "the object's name is longer than the limit");
}

RUN_TESTS(tile_object_gets_the_body_of_its_tiles_collision_shapes,
          with_no_group_each_layer_names_its_own, properties_fill_the_init_message_by_name,
          type_with_no_message_is_filled_itself_and_gets_its_body,
          object_that_another_refers_to_is_spawned_first_and_once, one_group_can_be_spawned_alone,
          mistake_in_an_object_names_the_line_and_the_mend,
          number_fills_a_field_of_any_width_and_no_more,
          unknown_layer_and_overlong_name_are_refused);
