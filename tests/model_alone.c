// A world, as a server would run one: with every file of the model, and no library but libc.
// It is built without optimisation, which must not tie it to all that the headers declare.
#include <herald/herald.h>

HR_STRUCT(Clock, (int, ticks));

static void clock_tick(Clock *self, hr_context *ctx) {
    self->ticks += strcmp(hr_format(ctx, "%d", 7), "7") == 0;
}

HR_OBJECT(Clock, .tick = clock_tick);

int main(void) {
    hr_world *world = hr_world_create(&(hr_world_options){.root = HR_TYPE(Clock)});
    bool ok = hr_world_tick(world) && hr_world_peek(world, hr_world_root(world), Clock)->ticks == 1;
    hr_world_free(world);
    return ok ? 0 : 1;
}
