#include "shooter.h"

int main(int argc, char **argv) {
    return hr_run(&shooter, argc, argv);
}
