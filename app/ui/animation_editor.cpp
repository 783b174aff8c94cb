#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/param_widgets.hpp"
#include "ui/shell_editors.hpp"
#include "ui/ui_state.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

/// The preview runs from the moment the clock is moved until the scene is edited. Then the picture shows the
/// scene as its sliders have it, which is what a new key records.
class AnimationEditor final : public Editor {
 public:
  explicit AnimationEditor(Workspace& workspace) : workspace_(workspace) {
    ui_state().parameter_menu = [this](const Param& param) { draw_key_entries(param); };
    ui_state().is_keyed = [this](const Param& param) { return animation().keys.contains(param.info.name); };
  }

  bool applies() const override { return true; }

  std::vector<Panel> panels() override {
    return {
        {"Animation", "Loops, turntables and keyed parameters.", [this] { draw(); }, Side::left, 280, false}};
  }

  Actions actions() override {
    const bool has_own_clock = std::holds_alternative<LabScene>(workspace_.scene);
    return {{.name = "Play",
             .menu = "Animation",
             .keys = has_own_clock ? "" : "Space",
             .help = "Plays or pauses the animation.",
             .run = [this] { toggle_playing(); },
             .checked = [this] { return playing_.has_value(); }},
            {"Stop", "Animation", "Shift+Space", "Stops the animation and shows the still.",
             [this] { stop(); }, [this] { return previewed_.has_value() || time_ != 0; }},
            {"Timeline and keys", "Animation", "", "Shows the Animation panel.",
             [this] { workspace_.show_panel("Animation"); }}};
  }

  void update() override {
    if (std::exchange(scenes_opened_, workspace_.scenes_opened) != workspace_.scenes_opened) stop();
    if (playing_) {
      seek(std::fmod(time_ + std::exchange(*playing_, {}).seconds(), animation().seconds));
      workspace_.wake_in(0);
    }
  }

  bool prepare(Scene& shown, View& view) override {
    if (!playing_ && previewed_ && *previewed_ != workspace_.scene) previewed_.reset();
    publish_fact("previewing", previewed_ ? "true" : "false");
    if (!previewed_) return true;
    if (!workspace_.messages.attempt([&] { shown = scene_at(shown, animation(), time_); })) stop();
    view.dragging |= playing_.has_value();
    return true;
  }

  std::string status() const override {
    if (!previewed_) return {};
    return fmt::format("Animation at {:.2f} s. Shift+Space shows the still.", time_);
  }

 private:
  Animation& animation() const { return workspace_.document.project.animation; }

  void seek(double time) {
    time_ = time;
    previewed_ = workspace_.scene;
  }

  void stop() {
    playing_.reset();
    previewed_.reset();
    time_ = 0;
  }

  void toggle_playing() { playing_ = playing_ ? std::nullopt : std::optional(Stopwatch()); }

  /// Keys lie on whole frames, so that one can be found again and replaced.
  double key_time() const { return std::round(time_ * animation().fps) / animation().fps; }

  void draw_key_entries(const Param& param) {
    const std::string& name = param.info.name;
    if (name.starts_with("animation.")) return;
    ImGui::Separator();
    if (ImGui::MenuItem(fmt::format("Key at {:.2f} s", key_time()).c_str())) {
      set_key(animation(), name, {key_time(), param.get()});
      workspace_.show_panel("Animation");
    }
    explain("Key", "Gives the parameter this value at the Animation panel's time.");
    if (ImGui::MenuItem("Remove its keys", nullptr, false, animation().keys.contains(name)))
      animation().keys.erase(name);
    explain("Remove its keys", "Stops animating this parameter.");
  }

  void draw_transport() {
    if (icon_button("Play or pause", playing_ ? Icon::pause : Icon::play,
                    "Plays or pauses the animation.  (Space)", true)) {
      toggle_playing();
    }
    ImGui::SameLine(0, px(2));
    if (icon_button("Back to the still", Icon::reset,
                    "Stops the animation and shows the still.  (Shift+Space)"))
      stop();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    double time = time_;
    if (param_field(bind_value(
            time, 0.0,
            {"playhead", "The moment on show, at which new keys are set.", "s", {0, animation().seconds}}))) {
      playing_.reset();
      seek(time);
    }
  }

  void draw_settings() {
    ParamList list = parameters(animation());
    for (Param& param : list) {
      if (param.info.name != "animation.motion") continue;
      const std::vector<std::string> all = std::exchange(param.info.choices, {});
      for (const Motion motion : motions_for(workspace_.scene))
        param.info.choices.push_back(all.at(static_cast<size_t>(motion)));
    }
    param_list(list, "animation.");
  }

  void draw_track(const std::string& name, const std::vector<Key>& keys) {
    text(as_label(name), colors::label);
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    const auto x_of = [&](double time) {
      return corner.x + (size.x - size.y) * static_cast<float>(std::min(time / animation().seconds, 1.0));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), colors::bar, px(4));
    const float playhead = x_of(time_) + size.y / 2;
    list.AddLine({playhead, corner.y}, {playhead, corner.y + size.y}, colors::text);
    for (size_t i = 0; i < keys.size(); ++i) {
      const double time = keys[i].time;
      ImGui::SetCursorScreenPos({x_of(time), corner.y});
      if (icon_button(fmt::format("{} key {}", name, i), Icon::key,
                      fmt::format("{} at {:.2f} s.\nClick to go there. Right-click to remove it.",
                                  to_text(keys[i].value), time),
                      time == key_time())) {
        seek(time);
      }
      if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        workspace_.defer([this, name, time] { remove_key(animation(), name, time); });
      }
    }
    publish_fact(name + " keys", std::to_string(keys.size()));
  }

  void draw() {
    draw_transport();
    ImGui::Spacing();
    draw_settings();
    if (section("Keys")) {
      for (const auto& [name, keys] : animation().keys) draw_track(name, keys);
      wrapped_text(
          "To animate a parameter, move the time above, set the parameter, then right-click it and choose "
          "Key.",
          colors::muted);
    }
    ImGui::Spacing();
    workspace_.action_button("Export animation…", {}, -1);
  }

  Workspace& workspace_;
  int scenes_opened_ = 0;
  double time_ = 0;
  std::optional<Stopwatch> playing_;  ///< Since the last frame.
  std::optional<Scene> previewed_;    ///< The scene as it was when the clock last moved.
};

}  // namespace

std::unique_ptr<Editor> make_animation_editor(Workspace& workspace) {
  return std::make_unique<AnimationEditor>(workspace);
}

}  // namespace vf
