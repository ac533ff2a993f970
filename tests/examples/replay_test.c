// What the invariants promise, for every example that is a game, under the monkey.
#include "host/files.h"
#include "support/program.h"

#include <string.h>

enum { LONG_RUN = 600, SHORT_RUN = 120, MOST_SCENES = 4 };

#define MONKEY(...) start_program(game, "--headless", "--monkey", "--seed", seed, __VA_ARGS__)

static void assert_ends_alike(const char *what, outcome result, outcome unbroken) {
    if (result.status || strcmp(result.last_line, unbroken.last_line) != 0)
        fail_msg("%s: \"%s\", not \"%s\"\n%s", what, result.last_line, unbroken.last_line,
                 result.err);
}

static void check_run(const char *game, const char *scene, int ticks, int number) {
    enter_scratch_folder();
    const char *seed = format_text("%d", number), *end = format_text("%d", ticks);
    const char *stop =
        format_text("%d", 1 + (number * 7919 + (int)strlen(game) * 31) % (ticks - 1));
    const char *run = format_text("%s --monkey --seed %s --scene %s", game, seed, scene);
    program whole = MONKEY("--scene", scene, "--ticks", end, "--save-dir", "whole", "--record",
                           "run.rec", "--check-sync");
    program first = MONKEY("--scene", scene, "--ticks", stop, "--save-dir", "parts", "--save-state",
                           "half.json");
    outcome unbroken = finish_program(whole);
    if (unbroken.status) fail_msg("%s: %s", run, unbroken.err);
    assert_succeeds(finish_program(first));

    program rest = MONKEY("--load-state", "half.json", "--ticks", end, "--save-dir", "parts");
    outcome replayed = run_program(game, "--headless", "--replay", "run.rec");
    assert_ends_alike(format_text("%s, resumed at %s", run, stop), finish_program(rest), unbroken);
    assert_ends_alike(format_text("%s, replayed", run), replayed, unbroken);
}

static void check_example(void *games_checked, const char *name) {
    const char *game = format_text(BIN_DIR "/%s", name);
    if (!file_exists(game)) return;
    const char *list = strstr(run_program(game, "--help").out, "\nScenes: ");
    if (!list) return;
    const char *scenes[256];
    int count = 0;
    for (list += strlen("\nScenes:"); *list == ' ' && count < (int)HR_COUNT(scenes);) {
        int length = (int)strcspn(++list, " \n");
        scenes[count++] = format_text("%.*s", length, list);
        list += length;
    }
    // The first scene at length, and a spread of the others.
    for (int i = 0; i < count; i += (count + MOST_SCENES - 1) / MOST_SCENES)
        check_run(game, scenes[i], i ? SHORT_RUN : LONG_RUN, i + 1);
    ++*(int *)games_checked;
}

TEST(every_example_replays_resumes_and_stays_in_sync) {
    enter_scratch_folder();
    int games_checked = 0;
    hr_error error;
    assert_true(hr_folder_list(SOURCE_DIR "/examples", check_example, &games_checked, &error));
    assert_true(games_checked > 0);
}

RUN_TESTS(every_example_replays_resumes_and_stays_in_sync);
