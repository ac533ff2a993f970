// Compares every scene of the gallery with its picture in references/. `make gallery-images` sets
// REFRESH_REFERENCES, which rewrites those that no longer match.
#include "../../examples/gallery/gallery.h"
#include "base/memory.h"
#include "support/picture.h"
#include "support/program.h"

static const char gallery[] = BIN_DIR "/gallery";

/// A reference's pixel is the mean of a square of this side, which hides how drivers round edges.
enum { SHRINK = 4, SMALL_WIDTH = WIDTH / SHRINK, SMALL_HEIGHT = HEIGHT / SHRINK };
/// A pixel is wrong if a channel is further off than this, and a few may be.
enum { TOLERANCE = 12, WRONG_PIXELS_ALLOWED = 8 };

#define SCENE(name, T, caption) name,
static const char *const scenes[] = {
#include "../../examples/gallery/scenes.h"
};

static hr_image *shrunk(hr_image *picture) {
    assert_int_equal(picture->width, WIDTH);
    assert_int_equal(picture->height, HEIGHT);
    uint8_t *small = hr_alloc(SMALL_WIDTH * SMALL_HEIGHT * 4);
    for (int i = 0; i < SMALL_WIDTH * SMALL_HEIGHT * 4; i++) {
        int left = i / 4 % SMALL_WIDTH * SHRINK, top = i / 4 / SMALL_WIDTH * SHRINK, sum = 0;
        for (int j = 0; j < SHRINK * SHRINK; j++)
            sum += picture->pixels[((top + j / SHRINK) * WIDTH + left + j % SHRINK) * 4 + i % 4];
        small[i] = (uint8_t)((sum + SHRINK * SHRINK / 2) / (SHRINK * SHRINK));
    }
    free(picture->pixels);
    *picture = (hr_image){.width = SMALL_WIDTH, .height = SMALL_HEIGHT, .pixels = small};
    return picture;
}

static bool matches(const hr_image *picture, const char *path) {
    if (!file_exists(path)) return false;
    hr_image *reference = read_picture(path);
    assert_true(reference->width == picture->width && reference->height == picture->height);
    int wrong = 0;
    for (int i = 0; i < picture->width * picture->height * 4; i += 4) {
        bool differs = false;
        for (int c = i; c < i + 4; c++)
            differs |= abs(picture->pixels[c] - reference->pixels[c]) > TOLERANCE;
        wrong += differs;
    }
    hr_image_free(reference);
    return wrong <= WRONG_PIXELS_ALLOWED;
}

static bool scene_matches(const char *scene) {
    assert_succeeds(run_program(gallery, "--headless", "--scene", scene, "--seed", "1", "--ticks",
                                "60", "--screenshot", "scene.png"));
    hr_image *picture = shrunk(read_picture("scene.png"));
    const char *path = format_text(SOURCE_DIR "/tests/examples/references/%s.png", scene);
    bool ok = matches(picture, path);
    if (!ok && getenv("REFRESH_REFERENCES")) {
        write_picture(path, picture);
        print_message("wrote %s\n", path);
        ok = true;
    }
    hr_image_free(picture);
    if (!ok) print_error("`gallery --scene %s` after 60 ticks does not match %s\n", scene, path);
    return ok;
}

TEST(every_scene_matches_its_reference) {
    enter_scratch_folder();
    int mismatches = 0;
    for (size_t i = 0; i < HR_COUNT(scenes); i++) mismatches += !scene_matches(scenes[i]);
    if (mismatches) fail_msg("%s", "if the change is meant, run `make gallery-images`");
}

static void assert_leads_to(const char *script, const char *scene) {
    write_text("script", script);
    outcome result =
        assert_succeeds(run_program(gallery, "--headless", "--ticks", "20", "--input", "script"));
    assert_contains(result.last_line, format_text("scene=%s ", scene));
}

TEST(scenes_are_chosen_and_left_by_keyboard_or_mouse) {
    enter_scratch_folder();
    assert_leads_to("1 key down up\n2 key down right\n3 key down down\n4 key down enter\n",
                    scenes[5]);
    assert_leads_to("1 mouse down left 400 180\n", scenes[1]);
    assert_leads_to("1 mouse down left 400 180\n3 mouse down left 1160 40\n", "menu");
    assert_leads_to("1 mouse down left 400 180\n3 key down escape\n5 key down space\n", scenes[1]);
}

RUN_TESTS(every_scene_matches_its_reference, scenes_are_chosen_and_left_by_keyboard_or_mouse);
