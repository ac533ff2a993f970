// A million moving, drawn objects as a real game, for measuring the memory of its process.
#include "crowd.h"

#include <herald/run.h>

int main(int argc, char **argv) {
    return hr_run(&crowd, argc, argv);
}
