// A duel of spells, which shows composition: see magic.h and flame.h.
#include "duel.h"

HR_GAME(duel, .title = "Duel", .common = HR_SCHEMA(Challenger),
        .scenes = HR_SCENES(HR_SCENE("title", Title), HR_SCENE("fight", Fight),
                            HR_SCENE("verdict", Verdict)));

int main(int argc, char **argv) {
    return hr_run(&duel, argc, argv);
}
