#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "scene/exporter.hpp"
#include "scene/screenshot.hpp"
#include "scene/video.hpp"
#include "ui/folder_listing.hpp"
#include "ui/imgui_host.hpp"
#include "ui/param_widgets.hpp"
#include "ui/shell_editors.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

struct ExportFormat {
  std::string name;
  std::vector<std::string> suffixes;
  bool alpha = false;
  int depth = 8;
};

std::vector<ExportFormat> export_formats(bool animate) {
  if (animate) {
    return {{"MP4", {".mp4"}},
            {"WebM", {".webm"}, true},
            {"GIF", {".gif"}, true},
            {"PNG frames", {".png"}, true},
            {"EXR frames", {".exr"}, true}};
  }
  return {{"PNG", {".png"}, true},
          {"PNG, 16 bits", {".png"}, true, 16},
          {"JPEG", {".jpg", ".jpeg"}},
          {"BMP", {".bmp"}, true},
          {"EXR, linear", {".exr"}, true}};
}

class ExportEditor final : public Editor {
 public:
  explicit ExportEditor(Workspace& workspace) : workspace_(workspace) {}

  bool applies() const override { return true; }

  Actions actions() override {
    const auto may_run = [this] { return !workspace_.held_back; };
    return {{.name = "Export picture…",
             .menu = "File",
             .keys = "Ctrl+E",
             .help = "Renders the picture at any size and quality.",
             .run = [this] { begin(false); },
             .enabled = may_run,
             .separator = true,
             .while_typing = true},
            {.name = "Export animation…",
             .menu = "File",
             .keys = "Ctrl+Shift+E",
             .help = "Renders the animation to a video or to frames.",
             .run = [this] { begin(true); },
             .enabled = may_run,
             .while_typing = true},
            {"Screenshot of the picture", "File", "F12", "Saves the picture as it is now, under a new name.",
             [this] { save_shot(workspace_.picture->read(), workspace_.renderer.pictured()); },
             [this] { return workspace_.picture != nullptr; }},
            {"Screenshot of the window", "File", "Shift+F12", "Saves the whole window, under a new name.",
             [this] {
               workspace_.captures.emplace_back(
                   [this](Image image) { save_shot(std::move(image), std::nullopt); });
             }}};
  }

  /// People leave during a long export, so its note is renewed until they are back and click.
  void update() override {
    if (!unseen_) return;
    workspace_.messages.tell("Exported " + last_export_.string());
    unseen_ = !ImGui::IsAnyMouseDown();
  }

  void dialogs() override {
    if (!open_ || !begin_dialog(animate_ ? "Export animation" : "Export picture", {440, 0})) return;
    const bool typing = is_typing();
    draw_size();
    if (!std::holds_alternative<LabScene>(workspace_.scene)) draw_quality();
    draw_encoding();
    if (!last_export_.empty()) wrapped_text("Last export: " + last_export_.string(), colors::muted);
    const bool exportable = draw_warnings();
    ImGui::Dummy({0, px(6)});
    align_buttons_right(2, px(110));
    ImGui::BeginDisabled(!exportable);
    const bool accepted =
        primary_button("Export…", "Asks for the file's name, then renders in the background.", px(110)) ||
        (exportable && !typing && dialog_key(DialogKey::enter));
    ImGui::EndDisabled();
    ImGui::SameLine();
    open_ = !button("Cancel", "Closes this dialog.", px(110)) && !accepted &&
            (typing || !dialog_key(DialogKey::escape));
    end_dialog(!open_);
    if (accepted) choose_file();
  }

 private:
  void save_shot(Image image, std::optional<Project> project) {
    workspace_.jobs.start(
        "Saving the screenshot",
        [this, image = std::move(image), project = std::move(project)](const ProgressFn&) -> Jobs::Finish {
          const fs::path path = save_screenshot(pictures_folder(), image, project ? &*project : nullptr);
          return [this, path] { workspace_.messages.tell("Saved " + path.string()); };
        });
  }

  void begin(bool animate) {
    if (animate != animate_ || format_.empty()) format_ = export_formats(animate).front().name;
    if (std::exchange(scenes_opened_, workspace_.scenes_opened) != workspace_.scenes_opened) {
      view_ = workspace_.document.project.view;
      usual_size_ = {};
      allow_unsupported_ = false;
    }
    // Until another size is chosen, it follows the flame on show, or else the window.
    const auto* flames = std::get_if<FlameScene>(&workspace_.scene);
    const glm::ivec2 usual = flames ? flames->flame.size : workspace_.shown.view.size;
    if (view_.size == std::exchange(usual_size_, usual)) view_.size = usual;
    // A refined quality belongs to the picture that was refined.
    if (refined_ && view_.quality == refined_) view_.quality = workspace_.document.project.view.quality;
    refined_ = workspace_.shown.view.quality;
    if (refined_) view_.quality = refined_;
    view_.transparent |= workspace_.document.project.view.transparent;
    unseen_ = false;
    shape_ = view_.size;
    animate_ = animate;
    open_ = true;
  }

  ExportFormat format() const {
    const std::vector<ExportFormat> formats = export_formats(animate_);
    return *std::ranges::find(formats, format_, &ExportFormat::name);
  }

  void draw_size() {
    const glm::ivec2 window = workspace_.shown.view.size;
    std::vector<std::pair<std::string, glm::ivec2>> sizes{
        {"Window", window}, {"HD", {1920, 1080}}, {"4K", {3840, 2160}}, {"8K", {7680, 4320}}};
    if (std::holds_alternative<FlameScene>(workspace_.scene))
      sizes.emplace(sizes.begin() + 1, "Flame's", natural_size(workspace_.scene));
    const float width = shared_width(static_cast<int>(sizes.size()));
    for (const auto& [name, size] : sizes) {
      if (name != sizes.front().first) ImGui::SameLine();
      if (toggle_button(name, fmt::format("{} × {} pixels.", size.x, size.y), view_.size == size, width))
        shape_ = view_.size = size;
    }
    draw_side(0, "export.width", "The picture's width.");
    draw_side(1, "export.height", "The picture's height.");
    if (param_widget(bind_value(keep_shape_, true,
                                {"export.keep_shape", "Changes the width and the height together."})))
      shape_ = view_.size;
  }

  void draw_side(int axis, const std::string& name, const std::string& help) {
    const ParamInfo info{name, help, "px", {64, 16384}, Range{1, max_picture_side}, true};
    if (!param_widget(bind_value(view_.size[axis], usual_size_[axis], info)) || !keep_shape_) return;
    const double other = std::round(view_.size[axis] * shape_[1 - axis] / shape_[axis]);
    view_.size[1 - axis] = static_cast<int>(std::clamp<double>(other, 1, max_picture_side));
  }

  void draw_quality() {
    const auto* flames = std::get_if<FlameScene>(&workspace_.scene);
    const double own =
        flames ? flames->flame.sampling.quality : std::max(workspace_.report.status.quality, 1.0);
    double quality = view_.quality.value_or(own);
    if (param_widget(bind_value(quality, own,
                                {"export.quality",
                                 "Samples for each pixel. More are smoother and take longer.",
                                 "",
                                 {1, 50000},
                                 quality_limits,
                                 true}))) {
      view_.quality = quality == own ? std::nullopt : std::optional(quality);
    }
  }

  void draw_encoding() {
    ParamInfo formats{.name = "export.format", .help = "The kind of file."};
    for (const ExportFormat& each : export_formats(animate_)) formats.choices.push_back(each.name);
    param_widget(bind_value(format_, formats.choices.front(), formats));
    if (format_ == "JPEG") {
      param_widget(
          bind_value(encoding_.jpeg_quality, Encoding().jpeg_quality,
                     {"export.jpeg_quality", "Higher values give larger, truer files.", "", {1, 100}}),
          "JPEG quality");
    }
    if (format().alpha)
      param_widget(
          bind_value(view_.transparent, false, {"export.transparent", "Leaves the background clear."}));
    if (animate_) {
      const Animation& animation = workspace_.document.project.animation;
      wrapped_text(fmt::format("{} frames: {:g} s at {:g} a second, as set in the Animation panel.",
                               frame_count(animation), animation.seconds, animation.fps),
                   colors::muted);
    }
  }

  /// Returns whether the export may go ahead.
  bool draw_warnings() {
    try {
      const fs::path example = "video" + format().suffixes.front();
      if (is_video(example)) check_video(example, {.size = view_.size});
    } catch (const Error& error) {
      wrapped_text(error.what(), colors::error);
      return false;
    }
    const auto* flames = std::get_if<FlameScene>(&workspace_.scene);
    if (!flames) return true;
    const std::vector<std::string> missing = unsupported(flames->flame, *flames->variations);
    if (missing.empty()) return true;
    wrapped_text(fmt::format("Voxflame does not render: {}.", fmt::join(missing, ", ")), colors::warning);
    param_widget(bind_value(allow_unsupported_, false,
                            {"export.anyway", "Exports the picture although it differs from its author's."}),
                 "Export anyway");
    return allow_unsupported_;
  }

  /// The file's name, with the flame's index if it holds several; or the name of a flame that is in no file.
  std::string suggested_stem() const {
    std::string stem = file_stem(workspace_.document.suggested_path());
    const auto* flames = std::get_if<FlameScene>(&workspace_.scene);
    if (!flames) return stem;
    const std::string& name = flames->flame.name;
    if (workspace_.document.sources().empty() && !name.empty() && name.find('/') == std::string::npos)
      return name;
    return flame_count(*flames) > 1 ? fmt::format("{}-{}", stem, flames->index) : stem;
  }

  void choose_file() {
    const ExportFormat chosen = format();
    std::vector<FileFilter> filters{{chosen.name, chosen.suffixes}};
    for (const ExportFormat& other : export_formats(animate_)) {
      if (std::ranges::count(filters, other.suffixes, &FileFilter::suffixes) == 0)
        filters.push_back({other.name, other.suffixes});
    }
    const Document& document = workspace_.document;
    const fs::path usual =
        document.sources().empty() ? pictures_folder() : document.suggested_path().parent_path();
    const fs::path folder = last_folder_.empty() ? usual : last_folder_;
    workspace_.browser.save("Export to", filters, folder / (suggested_stem() + chosen.suffixes.front()),
                            [this, filters](const fs::path& path) {
                              // A suffix that the user has typed chooses the format.
                              format_ = std::ranges::find_if(filters, [&](const FileFilter& filter) {
                                          return filter.accepts(path);
                                        })->name;
                              start_if_free(path);
                            });
  }

  /// The browser has asked about the name itself, but knows nothing of numbered frames.
  void start_if_free(const fs::path& path) {
    if (!animate_ || is_video(path) || !fs::exists(frame_path(path, 0))) return start(path);
    workspace_.messages.ask(
        "Replace the frames?", fmt::format("{} exists already.", frame_path(path, 0).filename().string()),
        {{"Replace", [this, path] { start(path); }, "Writes the new frames over those of the same names."},
         {"Cancel"}});
  }

  void start(const fs::path& path) {
    ExportRequest request{workspace_.document.project,  path, animate_, encoding_, allow_unsupported_,
                          workspace_.document.sources()};
    if (!animate_)
      request.project.scene = workspace_.shown.scene;  // With the clock or the moment that is on show.
    request.project.view = view_;
    request.project.view.transparent &= format().alpha;
    request.encoding.depth = format().depth;
    if (workspace_.held_back) throw Error("This scene is not ready to be drawn.");
    check_export(request);
    last_folder_ = path.parent_path();
    // A scene file then gives the same figure from the command line. A .flame file has its own size and
    // quality.
    if (!std::holds_alternative<FlameScene>(workspace_.scene))
      workspace_.document.project.view = request.project.view;
    workspace_.jobs.start("Exporting " + path.filename().string(),
                          [this, device = workspace_.devices.at(workspace_.device),
                           request](const ProgressFn& progress) -> Jobs::Finish {
                            return [this, notices = run_export(device, request, progress),
                                    output = request.output] { finish(output, notices); };
                          });
  }

  void finish(const fs::path& output, const std::vector<std::string>& notices) {
    for (const std::string& notice : notices) workspace_.messages.fail(notice);
    last_export_ = output;
    unseen_ = true;
    update();
  }

  Workspace& workspace_;
  int scenes_opened_ = 0;
  bool open_ = false;
  bool animate_ = false;
  bool allow_unsupported_ = false;
  View view_;
  std::optional<double> refined_;
  glm::ivec2 usual_size_{0};
  bool keep_shape_ = true;
  glm::dvec2 shape_{1};  ///< The size whose proportions are kept, so that rounding does not add up in a drag.
  std::string format_;
  Encoding encoding_;
  fs::path last_folder_;
  fs::path last_export_;
  bool unseen_ = false;
};

}  // namespace

std::unique_ptr<Editor> make_export_editor(Workspace& workspace) {
  return std::make_unique<ExportEditor>(workspace);
}

}  // namespace vf
