// herald-crowd: finds the most moving, drawn objects that each side holds at 60 frames a second,
// with the rasteriser off.
#include "crowd.h"
#include "sample.h"
#include "screen.h"

#include <herald/draw.h>
#include <herald/object.h>
#include <herald/text.h>
#include <math.h>

enum { FIRST_SIZE = 100000, ROUNDS = 4, SEED = 1, MOST_TURNS = 12, MOST_SECONDS = 25 };
#define FRAME_NANOSECONDS (1e9 / 60)

// It inherits the GALLIUM_NOOP that Herald's side, which runs first, has set.
static const bench_side crowd_in_love = {
    .name = "LÖVE SpriteBatch",
    .command = {"env", "SDL_VIDEODRIVER=offscreen", "love", BENCH_DIR "/peers/love/crowd"}};

typedef struct search {
    const bench_side *side;
    size_t limit;
    /// The size to try next, or 0 when there is none; and the largest that has held.
    size_t next, most;
    double nanoseconds_at_most;
} search;

static uint64_t expected_checksum(size_t size) {
    uint64_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        Walker walker = crowd_walker(i, SEED);
        hr_vec2 at = hr_add(walker.at, hr_scale(walker.velocity, ROUNDS * CROWD_FRAMES_IN_A_ROUND));
        sum += crowd_hash(at.x, at.y);
    }
    return sum;
}

/// Tries a size, and aims the next try at what would just fill a frame.
static void take_turn(search *it) {
    bench_sample sample;
    size_t size = it->next;
    it->next = 0;
    if (!bench_take_sample(it->side, &(bench_job){size, SEED, ROUNDS}, &sample)) {
        fprintf(stderr, "skipped %s, which cannot run here\n", it->side->name);
        return;
    }
    if (sample.checksum != expected_checksum(size)) {
        fprintf(stderr, "%s at %zu objects: ", it->side->name, size);
        bench_give_up("the checksum is wrong");
    }
    if (sample.nanoseconds <= FRAME_NANOSECONDS && size > it->most) {
        it->most = size;
        it->nanoseconds_at_most = sample.nanoseconds;
    }
    double aim = (double)size * 0.99 * FRAME_NANOSECONDS / sample.nanoseconds;
    aim = fmax(aim, (double)it->most * 1.01 + 1);
    if (it->most < it->limit) it->next = (size_t)fmin(aim, (double)it->limit);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        fprintf(stderr, "Usage: %s\nPrints the rows `side objects frame_ms note`.\n", argv[0]);
        return 2;
    }
    search all[] = {{.side = &crowd_in_herald, .limit = HR_MAX_DRAWS, .next = FIRST_SIZE},
                    {.side = &crowd_in_sdl, .limit = HR_MAX_OBJECTS, .next = FIRST_SIZE},
                    {.side = &crowd_in_love, .limit = HR_MAX_OBJECTS, .next = FIRST_SIZE}};
    double end = bench_seconds() + MOST_SECONDS;
    for (int turn = 0; turn < MOST_TURNS && bench_seconds() < end; turn++) {
        for (search *it = all; it < all + HR_COUNT(all); it++)
            if (it->next) take_turn(it);
    }
    for (const search *it = all; it < all + HR_COUNT(all); it++) {
        if (it->most)
            printf("%s\t%zu\t%.2f\t%s\n", it->side->name, it->most, it->nanoseconds_at_most / 1e6,
                   it->most == it->limit ? "at its limit" : "-");
    }
    return all[0].most ? 0 : 1;
}
