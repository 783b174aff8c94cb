#include "ui/shell.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/text.hpp"
#include "ui/imgui_host.hpp"
#include "ui/shell_editors.hpp"
#include "ui/shortcuts.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr double gesture_gap_seconds = 0.3;
constexpr double unnoticed_build_seconds = 0.3;

}  // namespace

Shell::Shell(Workspace& workspace, GlWindow& window, const WindowOptions& options)
    : workspace_(workspace),
      window_(window),
      left_(Side::left, workspace.settings),
      right_(Side::right, workspace.settings) {
  workspace.show_panel = [this](const std::string& name) {
    workspace_.defer([this, name] {
      bars_hidden_ = false;
      left_.show(name);
      right_.show(name);
    });
  };
  ui_state().is_declared = [&workspace](const Param& param) {
    return std::ranges::any_of(parameters(workspace.document.project),
                               [&](const Param& each) { return each.info.name == param.info.name; });
  };
  auto document = std::make_unique<DocumentEditor>(workspace, [this] {
    return std::ranges::any_of(editors_, [](const auto& editor) { return editor->has_unsaved_work(); });
  });
  document_ = document.get();
  editors_.push_back(std::move(document));
  editors_.push_back(make_export_editor(workspace));
  std::ranges::move(make_editors(workspace), std::back_inserter(editors_));
  // Menus, tabs and keys go in this order. Preparing, the status and drops go backwards, so that the
  // animation comes first and the document, which takes any drop, last.
  editors_.push_back(make_animation_editor(workspace));
  workspace.restart_device();
  document_->start(options);
}

float Shell::zoom() const {
  return static_cast<float>(
      std::clamp(parse_number(workspace_.settings.layout["zoom"]).value_or(1), 0.5, 3.0));
}

bool Shell::settled() const {
  return has_scene() && (workspace_.report.settled || workspace_.held_back) && workspace_.jobs.empty() &&
         !workspace_.thumbnails.busy() && workspace_.deferred.empty() && !last_nudge_;
}

Action Shell::side_bar_action(const std::string& name, std::string keys, SideBar& bar) {
  const auto is_open = [this, &bar] { return !bars_hidden_ && bar.current() != nullptr; };
  const auto toggle = [this, &bar, is_open] {
    bar.set_open(!is_open());
    bars_hidden_ = false;
  };
  return {.name = name,
          .menu = "View",
          .keys = std::move(keys),
          .help = fmt::format("Shows or hides the {}.", lowercase(name)),
          .run = toggle,
          .checked = is_open,
          .separator = &bar == &left_,
          .while_typing = true};
}

Actions Shell::view_actions() {
  Workspace& w = workspace_;
  bool& transparent = w.document.project.view.transparent;
  Actions actions{
      {.name = "Refine further",
       .menu = "View",
       .keys = "Ctrl+F",
       .help = "Goes on to eight times the quality, until the scene changes.",
       .run =
           [this] {
             refined_quality_ = std::clamp(8 * workspace_.report.status.quality, 8.0, quality_limits.max);
           },
       .enabled = [&w] { return w.report.status.finished && !std::holds_alternative<LabScene>(w.scene); },
       .separator = true},
      {.name = "Transparent background",
       .menu = "View",
       .help = "Leaves the background clear, here and in exports.",
       .run = [&transparent] { transparent = !transparent; },
       .enabled = [this] { return has_scene(); },
       .checked = [&transparent] { return transparent; }},
      side_bar_action("Left side bar", "Ctrl+1", left_),
      side_bar_action("Right side bar", "Ctrl+2", right_),
      {.name = "Picture only",
       .menu = "View",
       .keys = "Tab",
       .help = "Hides or shows both side bars.",
       .run = [this] { bars_hidden_ = !bars_hidden_; },
       .checked = [this] { return bars_hidden_; }},
      {.name = "Full screen",
       .menu = "View",
       .keys = "F11",
       .help = "Fills the screen, or stops doing so.",
       .run = [this] { window_.toggle_full_screen(); },
       .checked = [this] { return window_.full_screen(); }},
      {.name = "Mouse and keys",
       .menu = "Help",
       .keys = "F1",
       .help = "Lists what the mouse and the keys do in this kind of scene.",
       .run = [this] { shortcuts_shown_ = true; }},
      {.name = "Quit",
       .menu = "File",
       .keys = "Ctrl+Q",
       .help = "Closes Voxflame.",
       .run = [this] { document_->request_quit(); },
       .separator = true,
       .while_typing = true}};
  for (const Panel& panel : panels_) {
    actions.push_back({panel.name + " panel", "View/Panels", "", panel.help,
                       [&w, name = panel.name] { w.show_panel(name); }});
  }
  for (const float size : {0.75F, 1.0F, 1.25F, 1.5F, 2.0F}) {
    actions.push_back({.name = fmt::format("{}%", size * 100),
                       .menu = "View/Interface size",
                       .help = "Scales text and controls, on top of the desktop's scale.",
                       .run = [&w, size] { w.settings.layout["zoom"] = fmt::format("{}", size); },
                       .checked = [this, size] { return zoom() == size; }});
  }
  return actions;
}

void Shell::gather() {
  applying_.clear();
  panels_.clear();
  Actions actions;
  if (has_scene()) panels_.push_back(parameters_panel(workspace_, parameter_query_));
  for (const auto& editor : editors_) {
    if (editor.get() != document_ && !(has_scene() && editor->applies())) continue;
    applying_.push_back(editor.get());
    workspace_.messages.attempt([&] {
      std::ranges::move(editor->actions(), std::back_inserter(actions));
      for (Panel& panel : editor->panels()) {
        const auto same = std::ranges::find(panels_, panel.name, &Panel::name);
        (same != panels_.end() ? *same : panels_.emplace_back()) = std::move(panel);
      }
    });
  }
  if (has_scene()) {
    const float width = panels_.front().width;  // So that the picture keeps its size from tab to tab.
    panels_.emplace_back(device_panel(workspace_)).width = width;
  }
  left_.offer(panels_, workspace_.scene);
  right_.offer(panels_, workspace_.scene);
  std::ranges::move(view_actions(), std::back_inserter(actions));
  workspace_.actions = std::move(actions);
}

void Shell::update() {
  Messages& messages = workspace_.messages;
  frame_clock_ = {};
  workspace_.sleep_limit = INFINITY;
  const int pictures = workspace_.report.pictures;
  workspace_.report = workspace_.renderer.report();
  // While a series plays, the renderer prepares the next picture as soon as it has given one.
  if (!workspace_.report.preparing || workspace_.report.pictures != pictures) since_ready_ = {};
  workspace_.jobs.finish_done(messages);
  run_deferred();
  if (window_.take_close_request()) document_->request_quit();
  if (has_scene()) {
    for (const auto& editor : editors_) messages.attempt([&] { editor->update(); });
  }
  gather();
  if (const std::vector<fs::path> dropped = std::exchange(window_.dropped, {}); !dropped.empty()) {
    messages.attempt([&] {
      std::ignore = std::any_of(applying_.rbegin(), applying_.rend(),
                                [&](Editor* editor) { return editor->drop(dropped); });
    });
    gather();
  }
}

bool Shell::take_shortcut(const InputEvent& event) {
  const std::optional<KeyStroke> stroke = stroke_of(event);
  if (!stroke) return false;
  if (any_popup_open()) return stroke->key == "escape" && close_menus();
  const Action* action = find_action(workspace_.actions, *stroke, is_typing());
  if (!action || (event.action == GLFW_REPEAT && !action->repeats)) return false;
  if (event.action == GLFW_REPEAT) last_nudge_.emplace();
  workspace_.defer(action->run);
  return true;
}

void Shell::run_deferred() {
  while (!workspace_.deferred.empty()) {
    for (const auto& task : std::exchange(workspace_.deferred, {})) workspace_.messages.attempt(task);
  }
}

/// Returns whether the scene is being dragged. When it is not, its changes become a step of undo.
bool Shell::track_gesture() {
  const bool edited = workspace_.scene != last_scene_;
  if (edited) {
    last_scene_ = workspace_.scene;
    refined_quality_.reset();
    if (ImGui::GetIO().MouseWheel != 0) last_nudge_.emplace();
  }
  if (last_nudge_ && last_nudge_->seconds() >= gesture_gap_seconds) last_nudge_.reset();
  if (last_nudge_) workspace_.wake_in(gesture_gap_seconds - last_nudge_->seconds());

  const bool moving = last_nudge_ || ImGui::IsAnyMouseDown();
  edited_in_gesture_ = moving && (edited_in_gesture_ || edited);
  if (!moving && !ImGui::IsAnyItemActive()) document_->checkpoint();
  return edited_in_gesture_;
}

void Shell::submit(glm::ivec2 size, bool dragging) {
  Project shown = workspace_.document.project;
  shown.view.size = size;
  shown.view.quality = refined_quality_;
  shown.view.dragging = dragging;
  workspace_.held_back = !std::all_of(editors_.rbegin(), editors_.rend(), [&](const auto& editor) {
    bool passed = false;
    workspace_.messages.attempt(
        [&] { passed = !editor->applies() || editor->prepare(shown.scene, shown.view); });
    return passed;
  });
  if (workspace_.held_back) {
    workspace_.shown.view.size = size;
    return;
  }
  workspace_.renderer.show(shown.scene, shown.view, frame_clock_);
  workspace_.shown = std::move(shown);
  workspace_.shown.view.dragging = false;
}

Rect Shell::draw() {
  std::string status;
  for (const Editor* editor : applying_) {
    workspace_.messages.attempt([&] {
      if (std::string words = editor->status(); !words.empty()) status = std::move(words);
    });
  }
  ScreenBox free{{0, 0}, to_glm(ImGui::GetIO().DisplaySize)};
  draw_menu_bar(workspace_, free);
  draw_status_line(workspace_, status, free);
  if (!bars_hidden_) {
    right_.draw(free);
    left_.draw(free);
  }
  const Rect picture = draw_picture_area(applying_, free, window_.density());

  restart_requested_ |= draw_cards(workspace_, free, since_ready_.seconds() > unnoticed_build_seconds);
  // ImGui shows one dialog at a time, and a question cannot wait.
  if (workspace_.messages.asking()) {
    workspace_.messages.draw_question();
  } else if (workspace_.browser.is_open()) {
    workspace_.browser.draw(workspace_.messages);
  } else if (shortcuts_shown_) {
    shortcuts_shown_ = draw_shortcut_list(workspace_.actions, applying_);
  } else {
    for (Editor* editor : applying_) draw_guarded([&] { editor->dialogs(); });
  }

  const int scenes_opened = workspace_.scenes_opened;
  run_deferred();
  bool dragging = false;
  // A new scene waits until every editor has seen it in update().
  if (has_scene() && scenes_opened == workspace_.scenes_opened) {
    dragging = track_gesture();
    submit(picture.size, dragging);
  }
  const RenderReport& report = workspace_.report;
  const bool first_is_due = report.pictures == 0 && !report.settled && !workspace_.held_back;
  workspace_.thumbnails.end_frame(dragging || report.preparing || first_is_due);
  window_.set_title(document_->title());
  publish_fact("title", document_->title());
  return picture;
}

}  // namespace vf
