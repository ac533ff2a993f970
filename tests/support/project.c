#include "support/project.h"

#include <unistd.h>

void enter_project(const char *herald, const char *template) {
    assert_succeeds(run_program(herald, "init", "demo", "--template", template));
    assert_int_equal(chdir("demo"), 0);
}

void run_every_generator(const char *herald) {
    static const char *const lines[][5] = {{"scene", "Home"},
                                           {"scene", "Plain", "--raw"},
                                           {"scene", "Cave", "--proto"},
                                           {"scene", "--raw", "--proto", "Pit"},
                                           {"level", "Cave", "Abyss"},
                                           {"level", "Pit", "Pit1"},
                                           {"layer", "Home", "Sky"},
                                           {"layer", "Plain", "Ground"},
                                           {"component", "Home", "Comp1", "-cd", "CSet1"},
                                           {"component", "Home", "Comp2", "--cdir=CSet1"},
                                           {"component", "Home", "Door"},
                                           {"state", "Home", "idle"},
                                           {"state", "Home", "busy"},
                                           {"component", "Home", "Torch", "-p"},
                                           {"gc", "Meter"},
                                           {"state", "flying"}};
    for (size_t i = 0; i < HR_COUNT(lines); i++) {
        const char *const *words = lines[i];
        assert_succeeds(run_program(herald, words[0], words[1], words[2], words[3], words[4]));
    }
}
