#include "support/allocations.h"
#include "support/program.h"
#include "support/studio.h"

static int frame;

static void everything(const hr_context *ctx) {
    allocations = 0;
    hr_push_render_target(ctx, "small", 16, 16);
    hr_push_blur(ctx, 9);
    hr_draw_text(ctx, "Score");
    hr_pop(ctx);
    hr_pop(ctx);
    hr_push_shader(ctx, "plain", .uniforms = {{"time", {(float)frame}}});
    for (int i = 0; i < 500; i++) {
        hr_push_transform(ctx, .at = hr_vec2(frame, i % 64), .rotation = (float)i);
        hr_draw_sprite(ctx, i % 2 ? "dot" : "small", .z = (float)(i % 7));
        hr_draw_polygon(ctx, ((hr_vec2[]){{0, 0}, {4, 0}, {0, 4}}), 3, .z = 3);
        hr_pop(ctx);
    }
}

TEST(steady_frame_allocates_nothing) {
    studio_reset();
    studio_add_plain_image("dot", 2, 2, 0xff0000ff);
    write_text("plain.glsl",
               "uniform float time; vec4 effect(vec2 uv) { return picture(uv) * time; }");
    for (frame = 0; frame < 6; frame++) {
        studio_draw(everything);
        if (frame == 0)
            assert_true(allocations > 0);
        else
            assert_int_equal(allocations, 0);
    }
}

HR_STRUCT(Buzz, (hr_string, text));
HR_STRUCT(Bee, (int, age));
HR_STRUCT(Hive);

static void bee_tick(Bee *self, hr_context *ctx) {
    if (++self->age == 50) hr_destroy(ctx, ctx->self);
    hr_send(ctx, HR_PARENT, Buzz, hr_string_format(ctx, "%d", self->age));
}

HR_OBJECT(Bee, .tick = bee_tick, .ignore_missing = true);

static void hive_tick(HR_UNUSED Hive *self, hr_context *ctx) {
    for (int i = 0; i < 4; i++) hr_object_add_tag(ctx, hr_spawn(ctx, "bees", Bee), "worker");
    hr_timer_after(ctx, 0.1, Buzz);
}

static void hive_buzz(HR_UNUSED Hive *self, hr_context *ctx, HR_UNUSED const Buzz *buzz) {
    hr_send(ctx, hr_first(ctx, hr_tagged("bees", "worker")), Buzz);
}

HR_HANDLERS(Hive, (Buzz, hive_buzz));
HR_OBJECT(Hive, .tick = hive_tick, .on = Hive_on, .groups = HR_GROUPS({.name = "bees"}));

TEST(steady_tick_with_spawns_messages_and_strings_allocates_nothing) {
    hr_world *world = hr_world_create(&(hr_world_options){.root = HR_TYPE(Hive)});
    for (int tick = 0; tick < 2000; tick++) {
        if (tick == 1000) allocations = 0;
        assert_true(hr_world_tick(world));
    }
    assert_int_equal(allocations, 0);
    hr_world_free(world);
}

RUN_TESTS(steady_frame_allocates_nothing,
          steady_tick_with_spawns_messages_and_strings_allocates_nothing);
