#include "tank.h"

int main(int argc, char **argv) {
    return hr_run(&tank, argc, argv);
}
