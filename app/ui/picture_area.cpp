#include <fmt/format.h>
#include <imgui_internal.h>

#include <glm/common.hpp>

#include "scene/live/watchdog.hpp"
#include "ui/chrome.hpp"
#include "ui/imgui_host.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

PictureArea take_mouse(Rect pixels, float density) {
  PictureArea area{
      .size = pixels.size, .origin = glm::vec2(pixels.origin) / density, .pixel_size = 1 / density};
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsMousePosValid()) area.mouse = (to_glm(io.MousePos) - area.origin) * density;

#if IMGUI_VERSION_NUM >= 18970
  ImGui::SetNextItemAllowOverlap();
#endif
  // An editor's widgets take the mouse from it only once they have been seen under it, in the frame before.
  const bool covered = ui_state().picture_covered;
  ImGui::InvisibleButton("picture", to_imgui(glm::vec2(pixels.size) / density),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
#if IMGUI_VERSION_NUM < 18970
  ImGui::SetItemAllowOverlap();
#endif
  name_item("picture");
  area.hovered = ImGui::IsItemHovered() && !covered;
  if (area.hovered) area.wheel = io.MouseWheel;
  if (!ImGui::IsItemActive() || covered) return area;
  for (const int button : {ImGuiMouseButton_Middle, ImGuiMouseButton_Right, ImGuiMouseButton_Left}) {
    if (ImGui::IsMouseDown(button)) area.held = button;
  }
  if (ImGui::IsItemActivated()) {
    area.pressed = area.held;
    area.double_clicked = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  } else {
    area.motion = to_glm(io.MouseDelta) * density;
  }
  return area;
}

/// What the flame needs and we lack.
std::vector<std::string> scene_notices(const Scene& scene) {
  const auto* flames = std::get_if<FlameScene>(&scene);
  if (!flames || !flames->variations) return {};
  const std::vector<std::string> missing = unsupported(flames->flame, *flames->variations);
  if (missing.empty()) return {};
  return {fmt::format("This is not the picture that its author saw. Voxflame does not render: {}.",
                      fmt::join(missing, ", "))};
}

void add_notice(CardStack& cards, ImU32 color, std::string_view words) {
  cards.add(color, [&] { wrapped_text(shortened(words)); });
  publish_fact("notice", words);
}

void retry_button(Workspace& workspace) {
  if (button("Try again", "Starts afresh on the device, and keeps the scene."))
    workspace.defer([&workspace] { workspace.restart_device(); });
}

void add_render_error(CardStack& cards, Workspace& workspace) {
  const RenderReport& report = workspace.report;
  cards.add(colors::error, [&] {
    wrapped_text(shortened(report.error));
    if (workspace.picture)
      wrapped_text("The picture on show is the last one that could be drawn.", colors::label);
    if (report.may_retry) retry_button(workspace);
  });
  publish_fact("render error", report.error);
}

void add_reduction_notice(CardStack& cards, Workspace& workspace) {
  const std::string words = fmt::format(
      "Memory ran out, so the picture is drawn at 1/{} of its width and height.", workspace.report.reduction);
  cards.add(colors::warning, [&] {
    wrapped_text(words);
    retry_button(workspace);
  });
  publish_fact("notice", words);
}

/// Over the first scene, if no file was named, until it is closed once.
void add_welcome(CardStack& cards, Workspace& workspace) {
  std::string& state = workspace.settings.layout["welcome"];
  if (state == "closed" || workspace.scenes_opened != 1 || !workspace.document.sources().empty()) return;
  cards.add(colors::accent, [&] {
    if (closable_text(
            "Choose a flame in the Library, or drop a file here: flames, a NIfTI volume or an OpenCL kernel. "
            "Ctrl+E exports the picture, and F1 lists what the mouse and the keys do.",
            "Close the welcome", "Closes this note for good."))
      state = "closed";
  });
}

/// Returns whether its button was pressed.
bool add_stall_notice(CardStack& cards, const std::string& program) {
  bool pressed = false;
  cards.add(colors::error, [&] {
    wrapped_text(program + " does not finish");
    wrapped_text(
        "It may be in a loop that never ends, and a running kernel cannot be stopped. Wait, or restart: your "
        "scene and unsaved text come back, and the kernel waits until you press Rebuild.",
        colors::label);
    pressed = primary_button("Restart Voxflame",
                             "Frees the device. Exports under way and the undo history are lost.");
  });
  publish_fact("stalled", program);
  return pressed;
}

}  // namespace

void begin_region(const char* name, ScreenBox box, ImU32 background) {
  ImGui::SetNextWindowPos(to_imgui(box.min));
  ImGui::SetNextWindowSize(to_imgui(box.size()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(4);
}

Rect draw_picture_area(const std::vector<Editor*>& editors, ScreenBox box, float density) {
  const glm::ivec2 origin = glm::round(box.min * density);
  const Rect pixels{origin, glm::max(glm::ivec2(glm::round(box.max * density)) - origin, 1)};
  begin_region("picture area", box, 0);
  const PictureArea area = take_mouse(pixels, density);
  for (Editor* editor : editors) {
    ImGui::SetCursorScreenPos(to_imgui(box.min + px(10)));
    draw_guarded([&] { editor->picture(area); });
  }
  ImGui::Dummy({0, 0});  // ImGui wants an item after the cursor has been moved.
  if (area.held < 0) {
    const ImGuiID hovered = ImGui::GetCurrentContext()->HoveredId;
    ui_state().picture_covered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                                 hovered != 0 && hovered != ImGui::GetID("picture");
  }
  ImGui::End();
  return pixels;
}

bool draw_cards(Workspace& workspace, ScreenBox box, bool building) {
  const float margin = px(12);
  const float room = std::max(box.size().x - 2 * margin, px(200));
  const RenderReport& report = workspace.report;
  CardStack notices("notice", {(box.min.x + box.max.x) / 2, box.min.y + margin}, {0.5F, 0},
                    std::min(room, px(560)));
  if (workspace.scenes_opened == 0 && workspace.jobs.empty()) {
    add_notice(notices, colors::accent, "Drop a file here, or press Ctrl+O to open one.");
  }
  const std::string stalled = stalled_program();
  const bool restart = !stalled.empty() && add_stall_notice(notices, stalled);
  if (report.error.empty() && report.reduction > 1) add_reduction_notice(notices, workspace);
  if (!report.error.empty() && !workspace.held_back) add_render_error(notices, workspace);
  for (const std::string& notice : scene_notices(workspace.scene))
    add_notice(notices, colors::warning, notice);
  for (const std::string& notice : report.status.notices) add_notice(notices, colors::warning, notice);

  CardStack notes("note", box.max - margin, {1, 1}, std::min(room, px(380)));
  add_welcome(notes, workspace);
  if (building && stalled.empty()) notes.add(colors::accent, [] { text("Preparing the picture…"); });
  workspace.jobs.draw(notes);
  workspace.wake_in(workspace.messages.draw_notes(notes));
  return restart;
}

}  // namespace vf
