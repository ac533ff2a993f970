#include "toddler.h"

int main(int argc, char **argv) {
    return hr_run(&toddler, argc, argv);
}
