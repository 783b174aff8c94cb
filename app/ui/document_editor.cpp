#include "ui/document_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "compute/errors.hpp"
#include "core/error.hpp"
#include "ui/figures.hpp"
#include "ui/imgui_host.hpp"

namespace vf {
namespace {

std::vector<FileFilter> openable_files() {
  std::vector<FileFilter> filters{{"All that Voxflame opens", {}},
                                  {"Flames", {".flame", ".flam3", ".xml"}},
                                  {"Volumes", {".nii", ".nii.gz", ".hdr", ".hdr.gz"}},
                                  {"Kernels", {".cl"}},
                                  {"Scenes", {std::string(scene_suffix)}},
                                  {"Exported pictures", {".png"}}};
  for (size_t i = 1; i < filters.size(); ++i) {
    std::ranges::copy(filters[i].suffixes, std::back_inserter(filters[0].suffixes));
  }
  return filters;
}

std::string opening_title(const std::vector<fs::path>& paths) {
  return paths.empty() ? "Opening the presets" : "Opening " + paths.front().filename().string();
}

}  // namespace

DocumentEditor::DocumentEditor(Workspace& workspace, std::function<bool()> other_work_unsaved)
    : workspace_(workspace), other_work_unsaved_(std::move(other_work_unsaved)) {
  workspace.open_files = [this](std::vector<fs::path> paths) {
    when_safe([this, paths = std::move(paths)] { open(paths); });
  };
}

void DocumentEditor::start(const WindowOptions& options) {
  if (options.handover) return take_over(*options.handover, options.files);
  reading_ = workspace_.jobs.start(
      opening_title(options.files), [this, options](const ProgressFn& progress) -> Task {
        try {
          Project project = open_project(options.files, progress);
          if (options.adjust) options.adjust(project);
          return [this, document = Document(std::move(project), options.files)] { adopt(document); };
        } catch (const std::exception& error) {
          // Someone who opened the file from a desktop sees no terminal, so the window stays to say why.
          const bool ends =
              options.screenshot || options.files.empty() || dynamic_cast<const UsageError*>(&error);
          return [this, ends, failure = std::current_exception(), message = describe(error)] {
            if (ends) {
              fatal_ = failure;
              return;
            }
            fmt::print(stderr, "voxflame: {}\n", message);
            workspace_.messages.fail(message);
            open({});
          };
        }
      });
  if (options.screenshot) return;
  workspace_.messages.attempt([this] {
    if (const std::vector<fs::path> copies = abandoned_work(); !copies.empty())
      offer_recovery(copies.front());
  });
}

Handover DocumentEditor::hand_over() const {
  const auto* lab = std::get_if<LabScene>(&workspace_.scene);
  return {set_work_aside(workspace_.document.project), workspace_.document.unsaved(),
          lab && lab->needs_consent};
}

void DocumentEditor::take_over(const Handover& work, const std::vector<fs::path>& sources) {
  const auto reader = [work, sources](const ProgressFn& progress) {
    Project project = recover_work(work.copy, progress).project;
    if (auto* lab = std::get_if<LabScene>(&project.scene)) lab->needs_consent = work.needs_consent;
    Document document(std::move(project), sources);
    if (work.unsaved) document.mark_unsaved();
    return document;
  };
  read("Recovering your work", reader, [this, copy = work.copy] {
    retire_copy(copy);
    workspace_.messages.tell("Voxflame has restarted, with your work as it was.");
  });
}

/// The old copy goes only once there is a new one.
void DocumentEditor::retire_copy(const fs::path& copy) {
  checkpoint();
  recovery_.wait();
  discard_work(copy);
}

void DocumentEditor::offer_recovery(const fs::path& copy) {
  const auto recover = [this, copy] {
    read(
        "Recovering your work", [copy](const ProgressFn& progress) { return recover_work(copy, progress); },
        [this, copy] { retire_copy(copy); });
  };
  std::error_code gone;  // Another window may just have recovered or discarded it.
  const fs::file_time_type written = fs::last_write_time(copy, gone);
  if (gone) return;
  const std::chrono::duration<double> age = fs::file_time_type::clock::now() - written;
  workspace_.messages.ask(
      "Recover your work?",
      fmt::format("Voxflame stopped while it had changes that were not saved. The last was made {} ago.",
                  duration_text(std::max(age.count(), 1.0))),
      {{"Recover", recover, "Opens the work as it was."},
       {"Discard", [copy] { discard_work(copy); }, "Deletes those changes for good."},
       {"Later", {}, "Keeps them, and asks again at the next start."}});
}

std::string DocumentEditor::document_name() const {
  const std::vector<fs::path>& sources = workspace_.document.sources();
  return sources.empty() ? "Untitled" : sources.front().filename().string();
}

std::string DocumentEditor::title() const {
  if (workspace_.scenes_opened == 0) return "Voxflame";
  return fmt::format("{}{} - Voxflame", workspace_.document.unsaved() ? "*" : "", document_name());
}

void DocumentEditor::checkpoint() {
  workspace_.document.checkpoint();
  workspace_.messages.attempt([this] { recovery_.keep(workspace_.document); });
}

void DocumentEditor::when_safe(Task proceed) {
  if (!workspace_.document.unsaved()) return proceed();
  const bool is_bare_kernel =
      std::holds_alternative<LabScene>(workspace_.scene) && workspace_.document.save_path().empty();
  workspace_.messages.ask(
      "Save your changes?",
      is_bare_kernel
          ? fmt::format("The values that you set for {} are not saved in a scene file.", document_name())
          : fmt::format("{} has changes that are not saved.", document_name()),
      {{"Save", [this, proceed] { save(proceed); }, "Saves them, and goes on."},
       {"Discard", proceed, "Goes on without them."},
       {"Cancel"}});
}

void DocumentEditor::request_quit() {
  const Task quit = [this] { when_safe([this] { quitting_ = true; }); };
  const std::string busy = workspace_.jobs.first_title(reading_);
  if (busy.empty() && !other_work_unsaved_()) return quit();
  workspace_.messages.ask("Quit now?",
                          busy.empty() ? "A kernel's text has changes that are not saved."
                                       : fmt::format("This has not finished: {}.", busy),
                          {{"Quit", quit, "Closes Voxflame all the same."}, {"Cancel"}});
}

void DocumentEditor::read(std::string title, Reader reader, Task then) {
  workspace_.jobs.cancel(reading_);
  reading_ = workspace_.jobs.start(
      std::move(title),
      [this, reader = std::move(reader), then = std::move(then),
       before = workspace_.document.project](const ProgressFn& progress) -> Task {
        const Task finish = [this, document = reader(progress), then] {
          adopt(document);
          if (then) then();
        };
        // The user may have gone on editing while a large file was read.
        return [this, finish, before] {
          const bool edited = workspace_.scenes_opened > 0 && !same_work(workspace_.document.project, before);
          edited ? when_safe(finish) : finish();
        };
      });
}

void DocumentEditor::open(const std::vector<fs::path>& paths) {
  read(opening_title(paths),
       [paths](const ProgressFn& progress) { return Document(open_project(paths, progress), paths); });
}

void DocumentEditor::adopt(Document document) {
  workspace_.document = std::move(document);
  ++workspace_.scenes_opened;
  if (const std::vector<fs::path>& sources = workspace_.document.sources(); !sources.empty()) {
    add_recent_file(workspace_.settings, sources.front());
    workspace_.browser.folder = fs::absolute(sources.front()).parent_path();
  }
  const auto* flames = std::get_if<FlameScene>(&workspace_.scene);
  if (flames && !flames->problems.empty()) {
    workspace_.messages.fail(
        fmt::format("Some flames could not be read.\n{}", fmt::join(flames->problems, "\n")));
  }
}

bool DocumentEditor::drop(const std::vector<fs::path>& paths) {
  workspace_.open_files(paths);
  return true;
}

void DocumentEditor::save(const Task& then) {
  const fs::path path = workspace_.document.save_path();
  if (path.empty()) return save_as(then);
  workspace_.document.save(path);
  workspace_.messages.tell("Saved " + path.filename().string());
  if (then) then();
}

/// Someone who is editing a kernel means its text, and wants no dialog for a scene file.
void DocumentEditor::save_everything() {
  const auto rebuild = std::ranges::find(workspace_.actions, "Rebuild", &Action::name);
  const bool in_code = std::holds_alternative<LabScene>(workspace_.scene) && is_typing();
  if ((in_code || other_work_unsaved_()) && rebuild != workspace_.actions.end()) {
    rebuild->run();
    if (workspace_.document.save_path().empty() || !workspace_.document.unsaved()) return;
  }
  save({});
}

void DocumentEditor::save_as(const Task& then) {
  std::vector<FileFilter> filters{{"Voxflame scene", {std::string(scene_suffix)}}};
  if (std::holds_alternative<FlameScene>(workspace_.scene))
    filters.push_back({"Flames", {".flame", ".flam3"}});
  workspace_.browser.save("Save as", filters, workspace_.document.suggested_path(),
                          [this, then](const fs::path& path) {
                            workspace_.document.save(path);
                            add_recent_file(workspace_.settings, path);
                            workspace_.messages.tell("Saved " + path.filename().string());
                            if (then) when_safe(then);  // A .flame file leaves animation keys unsaved.
                          });
}

void DocumentEditor::add_opening_actions(Actions& actions) {
  Workspace& w = workspace_;
  actions.push_back({"Flame presets", "File/New", "Ctrl+N", "Opens the flames that come with Voxflame.",
                     [&w] { w.open_files({}); }});
  actions.push_back(
      {"Phantom volume", "File/New", "", "Opens a generated head, to try the volume renderer.", [this] {
         when_safe([this] {
           read("Making the phantom",
                [](const ProgressFn&) { return Document({make_volume_scene({phantom_layer()})}); });
         });
       }});
  const auto browse = [&w] {
    w.browser.open("Open", openable_files(), [&w](const fs::path& path) { w.open_files({path}); });
  };
  actions.push_back({.name = "Open…",
                     .menu = "File",
                     .keys = "Ctrl+O",
                     .help = "Opens flames, a volume, a kernel, a scene or an exported picture.",
                     .run = browse,
                     .while_typing = true});
  for (const fs::path& path : w.settings.recent_files) {
    actions.push_back(
        {fmt::format("{}  ({})", path.filename().string(), path.parent_path().filename().string()),
         "File/Open recent", "", path.string(), [&w, path] { w.open_files({path}); }});
  }
}

Actions DocumentEditor::actions() {
  Actions actions;
  add_opening_actions(actions);
  Document& document = workspace_.document;
  const auto has_scene = [this] { return workspace_.scenes_opened > 0; };
  actions.insert(actions.end(),
                 {{.name = "Save",
                   .menu = "File",
                   .keys = "Ctrl+S",
                   .help = "Saves the scene, and any edited kernel text.",
                   .run = [this] { save_everything(); },
                   .enabled = has_scene,
                   .separator = true,
                   .while_typing = true},
                  {.name = "Save as…",
                   .menu = "File",
                   .keys = "Ctrl+Shift+S",
                   .help = "Saves the scene under a new name.",
                   .run = [this] { save_as({}); },
                   .enabled = has_scene,
                   .while_typing = true},
                  {"Undo", "Edit", "Ctrl+Z", "Takes back the last change.", [&document] { document.undo(); },
                   [&document] { return document.can_undo(); }},
                  {"Redo", "Edit", "Ctrl+Y Ctrl+Shift+Z", "Makes the change again.",
                   [&document] { document.redo(); }, [&document] { return document.can_redo(); }}});
  return actions;
}

}  // namespace vf
