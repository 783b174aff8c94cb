#include "scene/document.hpp"

namespace vf {
namespace {

constexpr size_t max_undo_steps = 500;

bool same_flames(const FlameScene& a, const FlameScene& b) {
  if (flame_count(a) != flame_count(b)) return false;
  for (int i = 0; i < flame_count(a); ++i) {
    const Flame& one = flame_at(a, i);
    const Flame& other = flame_at(b, i);
    if (&one != &other && one != other) return false;
  }
  return true;
}

/// Whether a .flame file would hold all that matters of it.
bool fits_flame_file(const Project& project) {
  const auto* flames = std::get_if<FlameScene>(&project.scene);
  return flames && project.animation.keys.empty();
}

}  // namespace

bool same_work(const Project& a, const Project& b) {
  if (a.view != b.view || a.animation != b.animation || a.scene.index() != b.scene.index()) return false;
  if (const auto* flames = std::get_if<FlameScene>(&a.scene)) {
    return same_flames(*flames, std::get<FlameScene>(b.scene));
  }
  if (const auto* lab = std::get_if<LabScene>(&a.scene)) {
    LabScene other = std::get<LabScene>(b.scene);
    other.time = lab->time;
    other.frame = lab->frame;
    other.needs_consent = lab->needs_consent;
    return *lab == other;
  }
  return a.scene == b.scene;
}

Document::Document(Project opened, std::vector<fs::path> sources)
    : project(std::move(opened)), sources_(std::move(sources)), saved_(project), history_{project} {}

void Document::checkpoint() {
  if (same_work(project, history_[position_])) {
    // Undoing an edit then shows the flame that was edited.
    if (project.scene != history_[position_].scene) history_[position_] = project;
    return;
  }
  history_.erase(history_.begin() + position_ + 1, history_.end());
  history_.push_back(project);
  if (history_.size() > max_undo_steps + 1) history_.pop_front();
  position_ = history_.size() - 1;
}

bool Document::can_undo() const { return position_ > 0 || !same_work(project, history_[position_]); }

bool Document::can_redo() const {
  return position_ + 1 < history_.size() && same_work(project, history_[position_]);
}

void Document::undo() {
  checkpoint();
  if (position_ > 0) project = history_[--position_];
}

void Document::redo() {
  if (can_redo()) project = history_[++position_];
}

bool Document::unsaved() const { return !saved_ || !same_work(project, *saved_); }

fs::path Document::save_path() const {
  if (sources_.size() != 1) return {};
  const fs::path& source = sources_.front();
  const bool holds =
      file_kind(source) == FileKind::scene || (is_flame_file(source) && fits_flame_file(project));
  return holds ? source : fs::path();
}

fs::path Document::suggested_path() const {
  if (fs::path own = save_path(); !own.empty()) return fs::absolute(own);
  const fs::path source = sources_.empty() ? "untitled" : fs::absolute(sources_.front());
  return source.parent_path() /
         (file_stem(source) + std::string(fits_flame_file(project) ? ".flame" : scene_suffix));
}

void Document::save(const fs::path& path) {
  save_project(path, project);
  sources_ = {path};
  // Keys that a .flame file cannot hold are still unsaved.
  saved_ = project;
  if (is_flame_file(path)) saved_->animation.keys.clear();
}

}  // namespace vf
