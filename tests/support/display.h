/// Real windows, on a display of the test's own.
#ifndef HERALD_TESTS_DISPLAY_H
#define HERALD_TESTS_DISPLAY_H

#include "support/program.h"

/// Like `enter_scratch_folder`, but programs then open their windows on an Xvfb of 1600 x 900,
/// which ends with the test program. Skips the test where Xvfb or xdotool is not installed.
void enter_display(void);

/// Waits for the window of that title, and gives it the focus. Returns its id, for xdotool.
const char *focus_window(const char *title);

#define xdotool(...) assert_succeeds(run_program("xdotool", __VA_ARGS__))

/// Sends SIGTERM, and waits.
outcome stop_program(program running);

#endif
