// A small world for several players: run `mud --port 4000`, then `telnet 127.0.0.1 4000`.
#include "mud.h"

HR_GAME(mud, .title = "Herald's Keep", .server = &hr_telnet, .port = 4000, .tick_rate = 20,
        .scenes = HR_SCENES(HR_SCENE("keep", Keep)));

int main(int argc, char **argv) {
    return hr_run(&mud, argc, argv);
}
