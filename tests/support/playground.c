#include "support/playground.h"

#include "support/program.h"

HR_STRUCT(Playground);
HR_OBJECT(Playground, .groups = HR_GROUPS({.name = "reds"}, {.name = "blues"}));

hr_world *playground_create(void) {
    return hr_world_create(&(hr_world_options){.root = HR_TYPE(Playground), .seed = 1});
}

static void call(void *callback, hr_context *ctx) {
    (*(playground_callback **)callback)(ctx);
}

bool playground_call(hr_world *world, playground_callback *callback) {
    return hr_world_call(world, hr_world_root(world), call, &callback);
}

const char *playground_error(playground_callback *callback) {
    hr_world *world = playground_create();
    const char *error =
        playground_call(world, callback) ? "" : format_text("%s", hr_world_error(world));
    hr_world_free(world);
    return error;
}
