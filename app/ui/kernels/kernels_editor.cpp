#include <algorithm>
#include <iterator>

#include "core/error.hpp"
#include "ui/kernels/build_panes.hpp"
#include "ui/kernels/code_pane.hpp"
#include "ui/kernels/editors.hpp"
#include "ui/param_widgets.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr const char* kernels_panel_name = "Kernels";

class KernelsEditor final : public Editor {
 public:
  explicit KernelsEditor(Workspace& workspace) : workspace_(workspace), session_(workspace) {}

  bool applies() const override { return true; }

  std::vector<Panel> panels() override {
    return {{kernels_panel_name, "The OpenCL code that draws the picture: edit it while it runs.",
             [this] { draw(); }, Side::left, panel_width(), lab() != nullptr}};
  }

  Actions actions() override {
    const auto show = [this] { workspace_.show_panel(kernels_panel_name); };
    Actions actions{{.name = "Rebuild",
                     .menu = "Kernel",
                     .keys = "Ctrl+Enter Ctrl+S F5",
                     .help = "Saves the edited text, and builds the kernels again.",
                     .run = [this] { save_and_rebuild(); },
                     .while_typing = true},
                    {"Edit the code", "Kernel", "Ctrl+K", "Shows the Kernels panel.", show}};
    std::ranges::move(code_.actions(show), std::back_inserter(actions));
    actions.push_back({"New variation", "Kernel", "",
                       "Starts a flame variation of your own in " + user_variation_folder().string() + ".",
                       [this] { start_variation(); }});
    for (const fs::path& example : examples_) {
      actions.push_back({as_label(example.stem().string()), "Kernel/Examples", "",
                         "Opens your own copy of this example.", [this, example] { open_example(example); }});
    }
    return actions;
  }

  void update() override {
    session_.update();
    if (std::exchange(scenes_opened_, workspace_.scenes_opened) != workspace_.scenes_opened) {
      choose_file(lab() ? lab()->path : fs::path());
      if (lab()) workspace_.show_panel(kernels_panel_name);
      if (!std::exchange(has_offered_drafts_, true)) offer_drafts();
    }
    std::string log = to_text(session_.problems());
    for (const auto& record : session_.records())
      log += record->log.empty() ? "" : to_text(record->log) + '\n';
    std::ranges::replace(log, '\n', ' ');
    publish_fact("build log", log);
  }

  bool has_unsaved_work() const override {
    return std::ranges::any_of(session_.drafts.files(), [](const auto& file) {
      return file.second.is_unsaved() && !file.second.recovered;
    });
  }

 private:
  enum class Pane { log, options, times, library };

  LabScene* lab() const { return std::get_if<LabScene>(&workspace_.scene); }

  /// Long lines get more room in a large window.
  static float panel_width() {
    const float window = ImGui::GetIO().DisplaySize.x;
    return window >= px(1900) ? 880 : window >= px(1500) ? 700 : 560;
  }

  static bool is_example(const fs::path& file) { return builtin_name(file).parent_path() == "lab"; }

  static std::vector<fs::path> list_examples() {
    std::vector<fs::path> names;
    for (const fs::path& file : kernel_files_in(shipped_kernel_folder() / "lab")) {
      if (is_example(file))
        names.insert(file.stem() == "first" ? names.begin() : names.end(), builtin_name(file));
    }
    return names;
  }

  void open_example(const fs::path& name) {
    const KernelFile file = read_kernel_file(name);
    workspace_.open_files({is_shipped(file.path) ? save_kernel_file(file.path, file.text) : file.path});
  }

  void start_variation() {
    std::string name = "mine";
    for (int n = 2; fs::exists(user_variation_folder() / (name + ".cl")); ++n)
      name = fmt::format("mine{}", n);
    std::string code = read_kernel_file("new_variation.txt").text;
    code.replace(code.find("NAME"), 4, name);
    choose_file(save_kernel_file(user_variation_folder() / (name + ".cl"), code));
    workspace_.show_panel(kernels_panel_name);
    session_.rebuild();
  }

  void offer_drafts() {
    for (const auto& [path, draft] : session_.drafts.files()) {
      if (!draft.is_unsaved()) continue;
      workspace_.messages.tell(
          fmt::format("Your unsaved text for {} is back, in the Kernels panel.", path.filename().string()));
      if (file_.empty()) choose_file(path);
    }
  }

  void choose_file(const fs::path& file) {
    file_ = file;
    program_.clear();
    guessed_from_ = file.empty() ? std::optional(BuildRecords()) : std::nullopt;
  }

  void show_place(const Diagnostic& line, const std::string& program) {
    if (line.place.file.is_absolute()) {
      choose_file(line.place.file);
      return code_.go_to(line.place.line, line.column);
    }
    const BuildRecord* record = record_of(program);
    if (!record) return;
    program_ = program;
    const int count = static_cast<int>(std::ranges::count(record->source->text, '\n'));
    for (int number = count; number > 0; --number) {
      if (record->source->place(number) == line.place) return code_.go_to(number, line.column);
    }
  }

  const BuildRecord* record_of(const std::string& program) const {
    const auto found =
        std::ranges::find(session_.records(), program, [](auto& record) { return record->request.name; });
    return found == session_.records().end() ? nullptr : found->get();
  }

  void save_file(const fs::path& path) {
    const fs::path written = session_.drafts.save(path);
    if (file_ == path) file_ = written;
    if (lab() && lab()->path == path) lab()->path = written;
  }

  void save_and_rebuild() {
    session_.drafts.follow_files();
    std::vector<fs::path> edited;
    for (const auto& [path, draft] : session_.drafts.files()) {
      // Text from an earlier run is saved only while the user looks at it.
      if (!draft.is_unsaved() || (draft.recovered && path != file_)) continue;
      if (!draft.conflicts) {
        edited.push_back(path);
        continue;
      }
      const auto replace = [this, file = path] {
        save_file(file);
        save_and_rebuild();
      };
      return workspace_.messages.ask(
          "Replace the file?", path.string() + " has changed outside Voxflame since you began to edit it.",
          {{"Replace it", replace, "Writes your text over the other changes."}, {"Cancel", {}}});
    }
    for (const fs::path& path : edited) save_file(path);
    pane_ = pane_ == Pane::times ? pane_ : Pane::log;
    session_.rebuild();
  }

  void restore() {
    const fs::path name = builtin_name(file_);
    const fs::path kept = restore_builtin(name);
    // A scene names its kernel by its path, which must go on existing.
    if (lab() && lab()->path == file_) save_kernel_file(file_, read_kernel_file(name).text);
    choose_file(locate_kernel_file(name));
    workspace_.messages.tell(
        fmt::format("{} is the built-in one again. Your text is kept as {}.", name.string(), kept.string()));
    session_.rebuild();
  }

  /// The scene's own first, then the user's variations and whatever has unsaved text.
  std::vector<fs::path> offered_files() const {
    std::vector<fs::path> files;
    const auto add = [&](const fs::path& file) {
      const fs::path name = builtin_name(file);
      const fs::path current =
          name.empty() || (lab() && lab()->path == file) ? file : locate_kernel_file(name);
      if (std::ranges::count(files, current) == 0) files.push_back(current);
    };
    if (lab()) add(lab()->path);
    for (const auto& record : session_.records()) {
      if (!record->request.files.empty()) add(locate_kernel_file(record->request.files.back()));
      std::ranges::for_each(record->source->files, add);
    }
    if (std::holds_alternative<FlameScene>(workspace_.scene))
      std::ranges::for_each(kernel_files_in(user_variation_folder()), add);
    for (const auto& [path, draft] : session_.drafts.files()) {
      if (draft.is_unsaved() && std::ranges::count(files, path) == 0) files.push_back(path);
    }
    return files;
  }

  std::string file_label(const fs::path& file) const {
    const fs::path name = builtin_name(file);
    const auto draft = session_.drafts.files().find(file);
    const bool unsaved = draft != session_.drafts.files().end() && draft->second.is_unsaved();
    const bool overrides = !name.empty() && !is_shipped(file) && !is_example(file);
    return fmt::format("{}{}{}", unsaved ? "*" : "", (name.empty() ? file.filename() : name).string(),
                       overrides ? " (overridden)" : "");
  }

  void draw_chooser(float width) {
    ImGui::SetNextItemWidth(width);
    const std::string label = program_.empty() ? file_label(file_) : program_ + " (expanded)";
    if (ImGui::BeginCombo("##file", label.c_str(), ImGuiComboFlags_HeightLargest)) {
      for (const fs::path& file : offered_files()) {
        ImGui::PushID(file.c_str());
        if (list_row(file_label(file), program_.empty() && file == file_, file.string())) choose_file(file);
        ImGui::PopID();
      }
      ImGui::Separator();
      for (const auto& record : session_.records()) {
        const std::string& name = record->request.name;
        if (list_row(name + " (expanded)", name == program_, "The whole text that the compiler was given."))
          program_ = name;
      }
      ImGui::EndCombo();
    }
    explain("Source file", program_.empty()
                               ? file_.string() + "\n\nClick for the other files, and the expanded source."
                               : "Click for the files.");
    publish_fact("source file", label);
  }

  void draw_toolbar() {
    const float width = px(84);
    draw_chooser(ImGui::GetContentRegionAvail().x - width - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    if (session_.is_building()) {
      if (button("Stop", "Ends the trial of the edited code.", width)) ++session_.journal().stops;
    } else {
      workspace_.action_button("Rebuild", {}, width);
    }
  }

  /// Says what state the file is in, beside the button that changes it.
  static bool banner(std::string_view words, ImU32 color, const std::string& label, std::string_view help) {
    const float room = ImGui::GetContentRegionAvail().x - px(84) - ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy({room, ImGui::GetFrameHeight()});
    draw_fitted_text(to_glm(ImGui::GetItemRectMin()) + glm::vec2(0, ImGui::GetStyle().FramePadding.y), room,
                     words, color);
    if (label.empty()) return false;
    ImGui::SameLine();
    return button(label, help, px(84));
  }

  void draw_file_state(const Draft& draft) {
    if (draft.is_unsaved()) {
      const char* words = draft.conflicts ? "Not saved, and the file has changed outside Voxflame."
                          : draft.recovered
                              ? "Unsaved text from an earlier run. Ctrl+Enter saves and runs it."
                              : "Not saved. Ctrl+Enter saves and runs it.";
      if (!banner(words, colors::warning, "Revert",
                  "Shows the file as it is saved. Ctrl+Z in the code brings your text back."))
        return;
      session_.drafts.revert(file_);
      session_.note_edit();
    } else if (is_shipped(file_)) {
      banner("Built in. Your changes will go to a copy in your own folder.", colors::muted, {}, {});
    } else if (builtin_name(file_).empty()) {
      banner("Saving it from any editor rebuilds it.", colors::muted, {}, {});
    } else if (banner(is_example(file_) ? "Your copy of the example."
                                        : "Your copy stands in for the built-in file.",
                      colors::muted, "Restore",
                      "Goes back to the built-in file, and sets your copy aside.")) {
      restore();
    }
  }

  void draw_file(float height) {
    draw_file_state(session_.drafts.open(file_));
    std::vector<Diagnostic> marks;
    const auto is_here = [&](const Diagnostic& line) { return line.place.file == file_; };
    std::ranges::copy_if(session_.problems(), std::back_inserter(marks), is_here);
    for (const auto& record : session_.records())
      std::ranges::copy_if(record->log, std::back_inserter(marks), is_here);
    Draft& draft = session_.drafts.open(file_);
    // The user's copy takes over the shipped file's scrolling and cursor.
    const fs::path name = builtin_name(file_);
    if (!code_.draw((name.empty() ? file_ : name).string(), draft.text, false, marks, height)) return;
    guessed_from_.reset();
    draft.recovered = false;
    session_.note_edit();
  }

  void draw_expanded(const BuildRecord& record, float height) {
    std::string code = record.source->text;
    if (banner("With its defines and includes. It cannot be edited.", colors::muted, "Save as…",
               "Saves this text as a file.")) {
      workspace_.browser.save("Save the expanded source", {{"Kernels", {".cl"}}},
                              workspace_.browser.folder / "expanded.cl",
                              [code](const fs::path& path) { write_file(path, code); });
    }
    code_.draw("expanded " + program_, code, true, {}, height);
  }

  void draw_panes() {
    const std::tuple<Pane, const char*, const char*> panes[] = {
        {Pane::log, "Log", "What the compiler and the trial said. Click a line to go there."},
        {Pane::options, "Options", "Defines and compiler options."},
        {Pane::times, "Times", "Each kernel's time on the device."},
        {Pane::library, "Library", "The kernels in a folder, with their arguments."}};
    const float width = shared_width(std::size(panes));
    for (const auto& [pane, name, help] : panes) {
      if (pane != Pane::log) ImGui::SameLine();
      if (toggle_button(name, help, pane == pane_, width)) pane_ = pane;
    }
    const ShowPlace show = [this](const Diagnostic& line, const std::string& program) {
      show_place(line, program);
    };
    ImGui::BeginChild("pane");
    workspace_.messages.attempt([&] {
      if (pane_ == Pane::log) draw_build_log(session_, show);
      if (pane_ == Pane::options) options_.draw(workspace_, session_);
      if (pane_ == Pane::times) draw_kernel_times(session_.journal());
      if (pane_ == Pane::library) library_.draw(workspace_, show);
    });
    ImGui::EndChild();
  }

  void draw() {
    if (guessed_from_ && std::exchange(*guessed_from_, session_.records()) != session_.records()) {
      const std::vector<fs::path> files = offered_files();
      file_ = files.empty() ? fs::path() : files.front();
    }
    const BuildRecord* expanded = record_of(program_);
    if (!expanded) program_.clear();
    draw_toolbar();
    const float room = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing();
    const float below = std::max(room * (pane_ == Pane::library ? 0.6F : 0.28F), px(76));
    const float height = std::max(std::floor(room - below), px(40));
    if (expanded) {
      draw_expanded(*expanded, height);
    } else if (!file_.empty()) {
      draw_file(height);
    }
    draw_panes();
  }

  Workspace& workspace_;
  LiveSession session_;
  std::vector<fs::path> examples_ = list_examples();
  fs::path file_;
  std::string program_;  ///< Unless it is empty, its expanded source is on show in place of the file.
  /// Until the user chooses or edits a file, the first of these programs is shown.
  std::optional<BuildRecords> guessed_from_;
  CodePane code_;
  Pane pane_ = Pane::log;
  OptionsPane options_;
  LibraryPane library_;
  int scenes_opened_ = 0;
  bool has_offered_drafts_ = false;
};

}  // namespace

std::unique_ptr<Editor> make_kernels_editor(Workspace& workspace) {
  return std::make_unique<KernelsEditor>(workspace);
}

}  // namespace vf
