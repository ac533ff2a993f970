/// A small game with controls, and ways to ask what its scene reads.
#ifndef HERALD_TESTS_COCKPIT_H
#define HERALD_TESTS_COCKPIT_H

#include "support/program.h"

/// Its controls are "fire", "left", "right", "up", "down" and "boost", and the axes "x" and "y".
/// Its scene prints each press of "fire" and "up", and the label of "up" whenever it is drawn. F1
/// rebinds player 0's "fire" to the next press, F2 resets the controls, F3 redraws, F4 covers the
/// scene until escape, and Ctrl-Q quits. It is drawn on demand.
extern hr_game cockpit;

/// A world that runs it, and the context of its first scene, for reading between events.
hr_context start_cockpit(void);

#endif
