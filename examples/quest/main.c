#include "quest.h"

// clang-format off
HR_GAME(quest, .title = "The Last Lantern", .pixel_art = true, .background = {20, 18, 38, 255},
    .global = HR_SCHEMA(QuestJourney), .saved = HR_SCHEMA(QuestSettings),
    .global_components = HR_GLOBALS(HR_GLOBAL("mixer", QuestMixer)),
    .scenes = HR_SCENES(HR_SCENE("splash", QuestSplash),
                        HR_SCENE("menu", QuestMenu),
                        HR_SCENE("load", QuestLoad),
                        HR_SCENE("options", QuestOptions),
                        HR_SCENE("room", QuestRoom),
                        HR_SCENE("world_map", QuestWorldMap),
                        HR_SCENE("inventory", QuestInventory),
                        HR_SCENE("talk", QuestTalk),
                        HR_SCENE("pause", QuestPause),
                        HR_SCENE("ending", QuestEnding)),
    .controls = HR_CONTROLS(
        {.name = "up", .all = "w, up, pad lefty-, pad up"},
        {.name = "down", .all = "s, down, pad lefty+, pad down"},
        {.name = "left", .all = "a, left, pad leftx-, pad left"},
        {.name = "right", .all = "d, right, pad leftx+, pad right"},
        {.name = "use", .all = "e, space, enter, pad a"},
        {.name = "map", .all = "m, pad back"},
        {.name = "bag", .all = "i, pad y"},
        {.name = "pause", .all = "escape, pad start"},
        {.name = "back", .all = "escape, pad b"},
        {.name = "x", .negative = "left", .positive = "right"},
        {.name = "y", .negative = "up", .positive = "down"}));
// clang-format on

int main(int argc, char **argv) {
    return hr_run(&quest, argc, argv);
}
