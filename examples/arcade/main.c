// Three games in one program. Each is built from its own folder, less its main.c.
#include <herald/herald.h>

extern hr_game shooter, toddler, tank;

HR_GAME(arcade, .title = "Herald Arcade", .games = HR_GAMES(&shooter, &toddler, &tank),
        .scenes = HR_SCENES(HR_SCENE("title", hr_launcher)));

int main(int argc, char **argv) {
    return hr_run(&arcade, argc, argv);
}
