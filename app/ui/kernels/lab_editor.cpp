#include <fmt/core.h>

#include <algorithm>

#include "palette/color_maps.hpp"
#include "scene/live/run_mark.hpp"
#include "ui/gradient_widgets.hpp"
#include "ui/kernels/editors.hpp"
#include "ui/param_widgets.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr double lab_frame_seconds = 1.0 / 62;  ///< Just inside a 60 Hz display's.
constexpr float lab_panel_width = 260;          ///< The code takes much of the window already.

struct ArgumentHint {
  const char* code;
  const char* help;
};

constexpr ArgumentHint annotation_hints[] = {
    {"float gain, // @slider 0 2 = 1",
     "A slider, for an int, float, float2 or float3. Add log after its ends for a wide range."},
    {"float3 tint, // @color = #ff7a29", "A colour, as a float3 or a float4."},
    {"int invert, // @checkbox = 0", "0 or 1."},
    {"int mode, // @choice Soft Hard", "The index of the choice."},
    {"global const float4* photo, // @image", "A picture. int2 photo_size is its size."},
    {"global const float* voxels, // @volume", "A NIfTI volume. int3 voxels_size is its size."},
    {"global float4* work, // @buffer",
     "Memory between passes, zeroed in each frame. Each kernel is a pass."},
    {"global float4* cells, // @state",
     "Memory that lasts from frame to frame. cells_before is a copy from before this pass."}};

constexpr ArgumentHint built_in_hints[] = {
    {"int2 size,",
     "In pixels, as Shadertoy's iResolution. pixel_center() is fragCoord, but row 0 is at the top."},
    {"float time,", "Seconds, as iTime."},
    {"int frame,", "Counts from 0, as iFrame."},
    {"float4 mouse,", "Where the left button was last held, in pixels, as iMouse. z is 1 while it is held."},
    {"int iteration,", "Counts the repeats of a kernel that has // @repeat N above it."},
    {"global const float4* palette,", "256 colours, from a Palette panel."}};

void draw_argument_hints(std::string_view heading, std::span<const ArgumentHint> hints, Messages& messages) {
  wrapped_text(heading, colors::muted);
  for (const ArgumentHint& hint : hints) {
    bool clicked = false;
    {
      const UseFont font(Font::mono);
      const std::string_view code = hint.code;
      const size_t annotation = code.find('@');
      wrapped_text(code.substr(annotation == std::string_view::npos ? 0 : annotation), colors::label);
      clicked = ImGui::IsItemClicked();
    }
    explain(hint.code, fmt::format("{}\n\nClick to copy: {}", hint.help, hint.code));
    if (!clicked) continue;
    ImGui::SetClipboardText(fmt::format("{}\n", hint.code).c_str());
    messages.tell("Copied. Paste it among the kernel's arguments.");
  }
}

class LabEditor final : public Editor {
 public:
  explicit LabEditor(Workspace& workspace) : workspace_(workspace) {}

  bool applies() const override { return std::holds_alternative<LabScene>(workspace_.scene); }

  std::vector<Panel> panels() override {
    std::vector<Panel> panels{{"Parameters", "The kernel's clock and arguments.",
                               [this] { draw_parameters(); }, Side::right, lab_panel_width}};
    if (program().has(MemoryKind::palette)) {
      panels.push_back({"Palette", "The colours in the kernel's palette argument.",
                        [this] { draw_palette(); }, Side::right, lab_panel_width});
    }
    return panels;
  }

  Actions actions() override {
    return {{.name = "Run the clock",
             .menu = "Kernel",
             .keys = "Space",
             .help = "Runs or pauses the kernel's time and frame.",
             .run = [this] { playing_ = !playing_; },
             .enabled = [this] { return has_clock(); },
             .checked = [this] { return playing_; },
             .separator = true},
            {.name = "Next frame",
             .menu = "Kernel",
             .keys = "Right",
             .help = "Pauses, and goes on by one frame.",
             .run = [this] { step(); },
             .enabled = [this] { return has_clock(); },
             .repeats = true},
            {"Restart", "Kernel", "Home", "Goes back to frame 0, which clears the kernel's state.",
             [this] { restart(); }, [this] { return has_clock(); }}};
  }

  void update() override {
    if (!applies()) return;
    const bool is_new = std::exchange(scenes_opened_, workspace_.scenes_opened) != workspace_.scenes_opened;
    if (is_new) {
      // A moment that was saved is shown as it was, and a screenshot needs a picture that settles.
      playing_ = scene().frame == 0 && scene().time == 0 && !workspace_.settings.layout.contains("clock");
      next_input_ = 0;
    }
    // Another device has none of the state, and would have to catch up.
    if (std::exchange(device_, workspace_.device) != workspace_.device && !is_new &&
        program().has(MemoryKind::state))
      restart();
    const RenderReport& report = workspace_.report;
    if (is_new || !playing_ || !has_clock() || scene().needs_consent || !report.error.empty()) {
      since_tick_ = {};
    } else if (report.settled && since_tick_.seconds() < lab_frame_seconds) {
      workspace_.wake_in(lab_frame_seconds - since_tick_.seconds());
    } else if (report.settled) {
      constexpr double longest_tick = 0.5;  // A build is no part of the kernel's time.
      tick(std::min(std::exchange(since_tick_, {}).seconds(), longest_tick));
    }
  }

  bool prepare(Scene& shown, View& view) override {
    auto& lab = std::get<LabScene>(shown);
    lab.mouse_down |= mouse_down_;
    const bool resized = std::exchange(size_, view.size) != view.size;
    if (resized && playing_ && state_follows_picture()) {
      restart();
      lab.frame = 0;
      lab.time = 0;
    }
    return !lab.needs_consent;
  }

  std::vector<Gesture> gestures() const override {
    if (!program().uses(Feed::mouse)) return {};
    return {{"Drag", "Moves the kernel's mouse argument."}};
  }

  void picture(const PictureArea& area) override {
    if (scene().needs_consent) return ask_consent(area);
    mouse_down_ = area.held == 0 && program().uses(Feed::mouse);
    if (mouse_down_) scene().mouse = area.mouse / glm::dvec2(area.size);
  }

  /// Pictures and volumes fill the kernel's inputs in turn.
  bool drop(const std::vector<fs::path>& paths) override {
    const FileKind kind = file_kind(paths.front());
    const bool is_photo = kind == FileKind::picture ||
                          std::ranges::any_of(picture_files().suffixes, [&](const std::string& suffix) {
                            return has_suffix(paths.front(), suffix);
                          });
    if (kind != FileKind::volume && !is_photo) return false;
    std::vector<std::string> inputs;
    for (const LabSetting& setting : program().settings) {
      if (setting.info.is_path &&
          input_kind(setting.info.name) == (is_photo ? MemoryKind::image : MemoryKind::volume)) {
        inputs.push_back(setting.info.name);
      }
    }
    if (inputs.empty()) return false;
    if (paths.size() > 1) next_input_ = 0;
    for (const fs::path& path : paths)
      set_parameter(workspace_.scene, inputs[next_input_++ % inputs.size()], path.string());
    return true;
  }

  std::string status() const override {
    return has_clock()
               ? fmt::format("{:.2f} s, frame {}{}", scene().time, scene().frame, playing_ ? "" : ", paused")
               : "";
  }

 private:
  LabScene& scene() const { return std::get<LabScene>(workspace_.scene); }
  const LabProgram& program() const { return *scene().annotations.program; }
  static FileFilter picture_files() { return {"Pictures", {".png", ".jpg", ".jpeg", ".bmp"}}; }

  MemoryKind input_kind(const std::string& name) const {
    return program().memory.contains(name) ? program().memory.at(name).kind : MemoryKind::image;
  }

  bool has_clock() const {
    return program().uses(Feed::time) || program().uses(Feed::frame) || program().has(MemoryKind::state);
  }

  bool state_follows_picture() const {
    return std::ranges::any_of(program().memory, [](const auto& named) {
      return named.second.kind == MemoryKind::state && !named.second.extent.like.empty();
    });
  }

  void tick(double seconds) {
    scene().time += seconds;
    ++scene().frame;
  }

  void step() {
    playing_ = false;
    tick(1.0 / 60);
  }

  void restart() {
    scene().time = 0;
    scene().frame = 0;
  }

  void ask_consent(const PictureArea& area) {
    const glm::vec2 far = area.to_screen(area.size);
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(area.origin), to_imgui(far), colors::backdrop);
    const float width = std::min(px(380), far.x - area.origin.x - px(24));
    ImGui::SetCursorScreenPos(to_imgui((area.origin + far - glm::vec2(width, px(180))) / 2.0F));
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    {
      const UseFont font(Font::bold);
      text("This scene wants to run a kernel");
    }
    text(scene().path.string(), colors::muted);
    text(
        "A kernel can do whatever a program can. Read it in the Kernels panel, and run it only if you trust "
        "where it came from.");
    if (!scene().defines.empty() || !scene().options.empty()) {
      text(fmt::format("The scene's build options can add code of their own: {} {}", scene().defines,
                       scene().options),
           colors::warning);
    }
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    if (button("Run this kernel", "Builds and runs it, and the files that it includes.")) {
      scene().needs_consent = false;
      clear_suspects();
    }
    ImGui::EndGroup();
  }

  void draw_clock(const ParamList& list) {
    const float width = shared_width(3);
    workspace_.action_button("Run the clock", playing_ ? "Pause" : "Play", width);
    ImGui::SameLine();
    workspace_.action_button("Next frame", "Step", width);
    ImGui::SameLine();
    workspace_.action_button("Restart", {}, width);
    for (const char* name : {"time", "frame"}) playing_ &= !param_widget(find_param(list, name));
    ImGui::Separator();
  }

  void draw_input(const Param& param) {
    const std::string& name = param.info.name;
    const fs::path file = std::get<std::string>(param.get());
    const bool is_volume = input_kind(name) == MemoryKind::volume;
    ImGui::PushID(name.c_str());
    row_label(as_label(name));
    const std::string label = !file.empty() ? file.filename().string() : is_volume ? "Phantom" : "None";
    if (button(
            label,
            fmt::format("{}\n{}\n\nClick to choose a file, or drop one on the window. Right-click to reset.",
                        param.info.help, file.string()),
            -1)) {
      workspace_.browser.open(
          "Choose " + name,
          {is_volume ? FileFilter{"Volumes", {".nii", ".nii.gz", ".hdr"}} : picture_files()},
          [this, name](const fs::path& path) { set_parameter(workspace_.scene, name, path.string()); });
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) param.set(param.fallback);
    ImGui::PopID();
  }

  void draw_parameters() {
    const ParamList list = parameters(scene());
    if (has_clock()) draw_clock(list);
    for (const Param& param : list) {
      if (param.info.is_path) draw_input(param);
      if (!param.info.is_path && !param.info.custom_widget) param_widget(param);
    }
    if (program().uses(Feed::mouse)) param_widget(find_param(list, "mouse"));
    ImGui::Spacing();
    if (!section("Arguments to add")) return;
    draw_argument_hints("Click to copy. A comment makes an argument a control:", annotation_hints,
                        workspace_.messages);
    ImGui::Spacing();
    draw_argument_hints("These are filled in by name:", built_in_hints, workspace_.messages);
  }

  void draw_palette() {
    Gradient& palette = scene().palette;
    gradient_editor("Stops", palette);
    if (button("Reset the palette", "Goes back to the first colours.", -1)) palette = default_lab_palette();
    search_field("Search palettes", query_);
    if (const Gradient* chosen = gradient_list("Palettes", color_maps(), color_map_name(palette), query_)) {
      palette.stops = chosen->stops;
    }
  }

  Workspace& workspace_;
  int scenes_opened_ = 0;
  int device_ = 0;
  bool playing_ = true;
  bool mouse_down_ = false;
  Stopwatch since_tick_;
  glm::ivec2 size_{0};
  size_t next_input_ = 0;
  std::string query_;
};

}  // namespace

std::unique_ptr<Editor> make_lab_editor(Workspace& workspace) {
  return std::make_unique<LabEditor>(workspace);
}

}  // namespace vf
