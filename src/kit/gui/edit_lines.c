// Where an edit box's lines break, and where on them its characters lie.
#include "kit/gui/edit.h"

#include <string.h>

enum { FIRST_GUESS = 32 };

float hr_edit_width(hr_edit *edit, int start, int end) {
    if (end < start) return 0;
    // Measuring needs a string that ends there, so one is kept for a moment.
    hr_gui *gui = edit->gui;
    int kept = hr_gui_keep_part(gui, edit->text + start, end - start);
    gui->text_size = kept;
    return hr_text_measure_with(gui->ctx, gui->text + kept, &edit->lettering).width;
}

static int boundary_from(const hr_edit *edit, int offset) {
    return hr_edit_step(edit, offset - 1, 1);
}

/// The end of the longest start of `range` that fits. It measures little more than what does.
static int longest_fit(hr_edit *edit, hr_edit_range range, float width) {
    int fits = range.start, too_far;
    for (int reach = FIRST_GUESS;; reach *= 2) {
        too_far =
            reach < range.end - range.start ? boundary_from(edit, range.start + reach) : range.end;
        if (hr_edit_width(edit, range.start, too_far) > width) break;
        if (too_far >= range.end) return range.end;
        fits = too_far;
    }
    for (int next; (next = hr_edit_step(edit, fits, 1)) < too_far;) {
        int middle = boundary_from(edit, fits + (too_far - fits + 1) / 2);
        if (middle >= too_far) middle = next;
        *(hr_edit_width(edit, range.start, middle) > width ? &too_far : &fits) = middle;
    }
    return fits;
}

/// Where the next line starts: after a space if there is one, which may hang over the edge.
static int wrap_point(hr_edit *edit, hr_edit_range rest) {
    int fit = longest_fit(edit, rest, edit->wrap);
    if (fit == rest.end) return fit;
    for (int i = fit; i > rest.start; i--)
        if (edit->text[i] == ' ') return hr_edit_step(edit, i, 1);
    return fit > rest.start ? fit : hr_edit_step(edit, fit, 1);
}

static void break_lines(hr_edit *edit) {
    hr_context *ctx = edit->gui->ctx;
    hr_gui_offsets *lines = &edit->editor->lines;
    hr_gui_offsets_resize(ctx, lines, edit->wrap > 0 ? 0 : 1);
    for (int start = 0; edit->wrap > 0 && start <= edit->length; start++) {
        int end = start + (int)strcspn(edit->text + start, "\n");
        do hr_gui_offsets_push(ctx, lines, start);
        while ((start = wrap_point(edit, (hr_edit_range){start, end})) < end);
    }
    edit->editor->width = edit->wrap;
    edit->editor->size = edit->lettering.size;
}

int hr_edit_line_count(hr_edit *edit) {
    const hr_gui_editor *editor = edit->editor;
    if (!hr_gui_offsets_count(edit->gui->ctx, editor->lines) || editor->width != edit->wrap ||
        editor->size != edit->lettering.size)
        break_lines(edit);
    return hr_gui_offsets_count(edit->gui->ctx, editor->lines);
}

int hr_edit_line_of(hr_edit *edit, int offset) {
    int line = hr_edit_line_count(edit) - 1;
    const int *starts = hr_gui_offsets_items(edit->gui->ctx, edit->editor->lines);
    while (starts[line] > offset) line--;
    return line;
}

hr_edit_range hr_edit_line(hr_edit *edit, int line) {
    int count = hr_edit_line_count(edit);
    const int *starts = hr_gui_offsets_items(edit->gui->ctx, edit->editor->lines);
    return (hr_edit_range){starts[line], line + 1 < count ? starts[line + 1] : edit->length};
}

int hr_edit_offset_at(hr_edit *edit, int line, float x) {
    int count = hr_edit_line_count(edit);
    if (line < 0 || line >= count) return line < 0 ? 0 : edit->length;
    hr_edit_range range = hr_edit_line(edit, line);
    if (line + 1 < count) range.end = hr_edit_step(edit, range.end, -1);
    int before = longest_fit(edit, range, x);
    if (before == range.end) return before;
    int after = hr_edit_step(edit, before, 1);
    float middle =
        (hr_edit_width(edit, range.start, before) + hr_edit_width(edit, range.start, after)) / 2;
    return x < middle ? before : after;
}
