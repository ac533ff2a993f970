// Dear ImGui at its plainest: one bare window, and square buttons with no border, each a single
// quad.
#include "gui_inputs.h"

#include <imgui.h>

namespace {

void show_frame(gui_inputs *inputs) {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImVec2(GUI_WIDTH, GUI_HEIGHT));
    ImGui::Begin("buttons", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings);
    size_t wording = current_wording(inputs);
    for (size_t i = 0; i < inputs->buttons; i++)
        if (ImGui::Button(inputs->labels[wording][i], {BUTTON_WIDTH, BUTTON_HEIGHT}))
            inputs->clicked += bench_hash(i);
    ImGui::End();
    ImGui::Render();
}

// What follows "###" is a button's id, and is not shown.
void add_ids(gui_inputs *inputs) {
    for (auto &labels : inputs->labels)
        for (unsigned i = 0; i < inputs->buttons; i++) {
            size_t length = strlen(labels[i]);
            snprintf(labels[i] + length, sizeof labels[i] - length, "###%u", i);
        }
}

void *start(const bench_job *job, bool is_changing) {
    auto *inputs = new gui_inputs;
    draw_gui_inputs(inputs, job, is_changing);
    if (is_changing) add_ids(inputs);
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(GUI_WIDTH, GUI_HEIGHT);
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->Build();
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {0, 0};
    style.WindowBorderSize = 0;
    style.ItemSpacing = {0, BUTTON_PITCH - BUTTON_HEIGHT};
    show_frame(inputs);
    return inputs;
}

size_t run(void *data) {
    auto *inputs = static_cast<gui_inputs *>(data);
    ImGuiIO &io = ImGui::GetIO();
    size_t frames = frames_in_a_round(inputs);
    for (size_t i = 0; i < frames; i++) {
        io.MousePos = {20, mouse_y(inputs)};
        io.MouseDown[ImGuiMouseButton_Left] = mouse_is_down(inputs);
        show_frame(inputs);
        inputs->frames++;
    }
    return frames * inputs->buttons;
}

uint64_t checksum(void *data) {
    const auto *inputs = static_cast<gui_inputs *>(data);
    size_t glyphs = static_cast<size_t>(ImGui::GetDrawData()->TotalVtxCount) / 4 - inputs->buttons;
    return inputs->clicked + glyphs;
}

void stop(void *data) {
    ImGui::DestroyContext();
    delete static_cast<gui_inputs *>(data);
}

} // namespace

BENCH_VARIANT(gui, "gui", "Dear ImGui", run, false);
BENCH_VARIANT(gui_changing, "gui-changing", "Dear ImGui", run, true);
