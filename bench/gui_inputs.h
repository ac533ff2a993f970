/// What both sides of the `gui` workload share: a column of buttons on a screen tall enough to show
/// them all, and a mouse that goes down on one in one frame and up in the next. In
/// `gui-changing` every label differs from the last frame's, so each button has an id too.
#ifndef HERALD_BENCH_GUI_INPUTS_H
#define HERALD_BENCH_GUI_INPUTS_H

#include "bench.h"

#include <stdbool.h>
#include <stdio.h>

enum { MOST_BUTTONS = 2000, BUTTON_WIDTH = 340, BUTTON_HEIGHT = 46, BUTTON_PITCH = 58 };
enum { GUI_WIDTH = 1280, GUI_HEIGHT = MOST_BUTTONS * BUTTON_PITCH, CLICKS = 64, WORDINGS = 7 };

typedef struct gui_inputs {
    bool is_changing;
    char labels[WORDINGS][MOST_BUTTONS][24];
    float click_y[CLICKS];
    size_t buttons, frames;
    /// The sum of the hashes of the buttons that answered.
    uint64_t clicked;
} gui_inputs;

HR_INLINE void draw_gui_inputs(gui_inputs *inputs, const bench_job *job, bool is_changing) {
    uint64_t seed = job->seed;
    inputs->is_changing = is_changing;
    inputs->buttons = job->size;
    inputs->frames = inputs->clicked = 0;
    for (unsigned wording = 0; wording < WORDINGS; wording++)
        for (unsigned i = 0; i < job->size; i++)
            snprintf(inputs->labels[wording][i], sizeof **inputs->labels, "Button %u", i + wording);
    for (int i = 0; i < CLICKS; i++)
        inputs->click_y[i] = (float)(bench_random_below(&seed, job->size) * BUTTON_PITCH + 20);
}

/// Enough that reading the clock does not count, and that presses and releases both do.
HR_INLINE size_t frames_in_a_round(const gui_inputs *inputs) {
    return 2 * MOST_BUTTONS / inputs->buttons;
}

HR_INLINE size_t current_wording(const gui_inputs *inputs) {
    return inputs->is_changing ? inputs->frames % WORDINGS : 0;
}

HR_INLINE bool mouse_is_down(const gui_inputs *inputs) {
    return inputs->frames % 2 == 0;
}

HR_INLINE float mouse_y(const gui_inputs *inputs) {
    return inputs->click_y[inputs->frames / 2 % CLICKS];
}

#endif
