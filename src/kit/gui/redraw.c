// Lets a game that redraws on demand idle while its GUI stands still.
#include "kit/gui/state.h"

#include <herald/display.h>
#include <herald/object.h>
#include <herald/world.h>

/// All of the state that view.c reads.
HR_STRUCT(hr_gui_looks, (hr_gui_items, items), (hr_gui_regions, regions), (hr_gui_bytes, text),
          (hr_gui_themes, theme), (hr_gui_device, device), (uint32_t, hot), (uint32_t, active),
          (uint32_t, panning), (int, focused), (bool, has_keyboard), (uint32_t, carried),
          (hr_vec2, carried_at));

static uint64_t hash_looks(const hr_context *ctx, const hr_gui_state *state) {
    const hr_gui_pointer *pointer = &state->pointer;
    if (hr_object_is_hidden(ctx, ctx->self)) return 1;
    return hr_hash(ctx,
                   hr_message(hr_gui_looks, .items = state->items, .regions = state->regions,
                              .text = state->text, .theme = state->theme, .device = state->device,
                              .hot = pointer->hot, .active = pointer->active,
                              .panning = pointer->panning, .focused = state->focus.item,
                              .has_keyboard = hr_gui_has_keyboard(ctx, state),
                              .carried = state->drag.source,
                              .carried_at = state->drag.source ? pointer->at : hr_vec2(0, 0)));
}

void hr_gui_redraw_if_changed(hr_context *ctx, hr_gui_state *state, bool acted) {
    if (!hr_common_of(ctx, state->root, HR_SCHEMA(hr_picture_changed))) return;
    uint64_t looks = hash_looks(ctx, state);
    if (acted || looks != state->looks) hr_redraw(ctx);
    state->looks = looks;
}
