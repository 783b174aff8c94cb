#include "ui/kernels/build_panes.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "compute/options.hpp"
#include "core/text.hpp"
#include "scene/live/kernel_check.hpp"
#include "ui/kernels/code_view.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

/// Wrapped, in the code's font. Returns whether it was clicked.
bool clickable_lines(const std::string& words, ImU32 color, const std::string& name,
                     const std::string& help) {
  const UseFont font(Font::mono);
  wrapped_text(words, color);
  explain(name, help);
  if (!ImGui::IsItemHovered()) return false;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            with_alpha(color, 0.12F));
  return ImGui::IsMouseReleased(ImGuiMouseButton_Left);
}

void draw_log_lines(std::span<const Diagnostic> log, const std::string& program, const ShowPlace& show) {
  for (const Diagnostic& line : log) {
    Diagnostic brief = line;
    brief.place.file = line.place.file.filename();
    if (line.place.line == 0) {
      const UseFont font(Font::mono);
      wrapped_text(to_text(brief), severity_color(line.severity));
    } else if (clickable_lines(to_text(brief), severity_color(line.severity),
                               fmt::format("{}:{}", brief.place.file.string(), line.place.line),
                               "Go to " + line.place.file.string())) {
      show(line, program);
    }
  }
}

void draw_record_heading(const BuildRecord& record) {
  text(record.request.name);
  ImGui::SameLine();
  if (record.state == BuildState::building) return text("building…", colors::accent);
  if (record.state == BuildState::failed)
    return text(fmt::format("failed after {:.2f} s", record.seconds), colors::error);
  text(fmt::format("built in {:.2f} s", record.seconds), colors::good);
}

/// Returns whether the user has finished changing it.
bool option_field(const std::string& name, const char* hint, std::string_view help, std::string& words,
                  bool& typing) {
  row_label(name);
  ImGui::InputTextWithHint(("##" + name).c_str(), hint, &words);
  explain(name, fmt::format("{} Enter applies it; right-click to clear.", help));
  typing = typing || ImGui::IsItemActive();
  if (!ImGui::IsItemClicked(ImGuiMouseButton_Right)) return ImGui::IsItemDeactivatedAfterEdit();
  words.clear();
  return true;
}

}  // namespace

void draw_build_log(LiveSession& session, const ShowPlace& show) {
  draw_log_lines(session.problems(), {}, show);
  // What needs attention comes first.
  for (const bool troubled : {true, false}) {
    for (const auto& record : session.records()) {
      if ((record->state != BuildState::built || !record->log.empty()) != troubled) continue;
      draw_record_heading(*record);
      draw_log_lines(record->log, record->request.name, show);
    }
  }
  if (session.records().empty()) text("Nothing has been built yet.", colors::muted);
}

void draw_kernel_times(const BuildJournal& journal) {
  const std::map<std::string, KernelTime> times = journal.kernel_times();
  if (times.empty()) return text("No kernel has run yet.", colors::muted);
  const UseFont font(Font::mono);
  text(fmt::format("{:<24}{:>12}{:>10}", "Kernel", "ms a launch", "launches"), colors::muted);
  for (const auto& [name, time] : times) {
    text(fmt::format("{:<24}{:>12.3f}{:>10}", name, time.seconds * 1e3, time.launches));
    explain(name + " time",
            "Time on the device, averaged over its last launches. A large pass is several launches.");
  }
}

// The built-in programs' file has the defines on its first line.
void OptionsPane::draw(Workspace& workspace, LiveSession& session) {
  auto* lab = std::get_if<LabScene>(&workspace.scene);
  typing_ |= refused_;
  if (!typing_ && lab) std::tie(defines_, options_) = std::tie(lab->defines, lab->options);
  if (!typing_ && !lab) {
    const std::string& saved = session.drafts.open(builtin_options_file()).saved;
    const size_t end = saved.starts_with("-D") ? std::min(saved.find('\n'), saved.size()) : 0;
    defines_ = trim(saved.substr(0, end));
    options_ = trim(saved.substr(end));
  }
  typing_ = false;
  bool changed = option_field("Defines", "REAL=double STEPS=8", "Macros, between blanks.", defines_, typing_);
  changed |= option_field("Compiler", "-cl-fast-relaxed-math -I FOLDER", "The compiler's options.", options_,
                          typing_);
  wrapped_text(lab ? "These belong to this scene." : "These apply to every built-in program, in exports too.",
               colors::muted);
  if (refused_) wrapped_text("Not applied. Correct it, or right-click to clear it.", colors::warning);
  if (!changed) return;
  refused_ = !workspace.messages.attempt([&] { parse_build_options(define_options(defines_) + options_); });
  if (refused_) return;
  if (lab) {
    std::tie(lab->defines, lab->options) = std::tie(defines_, options_);
    return;
  }
  save_kernel_file(builtin_options_file(), fmt::format("{}\n{}\n", define_options(defines_), options_));
  session.rebuild();
}

void LibraryPane::load(Workspace& workspace, const fs::path& folder) {
  const auto* lab = std::get_if<LabScene>(&workspace.scene);
  folder_ = folder;
  workspace.jobs.cancel(job_);
  const auto build = [this, folder, device = workspace.devices.at(workspace.device),
                      options = lab && !lab->needs_consent ? lab_request(*lab).options
                                                           : ""](const ProgressFn& progress) -> Jobs::Finish {
    const std::vector<fs::path> files = library_files(std::vector{folder});
    Context context(device);
    KernelLibrary library(context, options);
    std::vector<LibraryEntry> entries;
    for (const fs::path& file : files) {
      progress(static_cast<double>(entries.size()) / files.size());
      entries.push_back(check_kernel_file(library, file));
    }
    return [this, entries] { entries_ = entries; };
  };
  job_ = workspace.jobs.start("Building " + folder.filename().string(), build);
}

void LibraryPane::draw(Workspace& workspace, const ShowPlace& show) {
  if (button("Load a folder…", "Builds each .cl file in a folder, and lists its kernels. Nothing is run.")) {
    workspace.browser.open_folder("Load a folder of kernels",
                                  [this, &workspace](const fs::path& folder) { load(workspace, folder); });
  }
  ImGui::SameLine();
  if (button("Examples", "Lists the examples that come with Voxflame."))
    load(workspace, shipped_kernel_folder() / "lab");
  if (!folder_.empty()) {
    ImGui::SameLine();
    if (button("Build again", "Builds " + folder_.string() + " again.")) load(workspace, folder_);
  }
  for (const LibraryEntry& entry : entries_) {
    const fs::path& file = entry.files.front();
    ImGui::PushID(file.c_str());
    ImGui::BeginDisabled(entry.kernels.empty());
    if (icon_button("Run " + file.filename().string(), Icon::play, "Opens it as the scene."))
      workspace.open_files({file});
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string name = file.lexically_relative(folder_).string();
    if (clickable_lines(name + (entry.built && entry.kernels.empty() ? " (helpers)" : ""),
                        entry.built ? colors::text : colors::error, name, "Shows its text.")) {
      show({.place = {file, 1}}, {});
    }
    ImGui::PopID();
    ImGui::Indent();
    for (const KernelListing& kernel : entry.kernels) wrapped_text(kernel.signature(), colors::muted);
    draw_log_lines(entry.log, {}, show);
    ImGui::Unindent();
  }
}

}  // namespace vf
