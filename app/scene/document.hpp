#pragma once

#include <deque>

#include "scene/project.hpp"

namespace vf {

/// Whether they differ in nothing that the user made. Looking at another of a file's flames, and a
/// kernel's running clock, are not changes.
bool same_work(const Project& a, const Project& b);

/// A project being edited, with its file and its history.
class Document {
 public:
  /// The sources are the files that it was opened from.
  explicit Document(Project opened, std::vector<fs::path> sources = {});

  /// Edit it freely.
  Project project;

  /// Makes all changes since the last call one step of undo. Call it whenever no drag is under way, so
  /// that a whole drag is one step. It does nothing if nothing changed.
  void checkpoint();
  bool can_undo() const;
  bool can_redo() const;
  void undo();
  void redo();

  bool unsaved() const;
  /// For work that no file holds, such as what was recovered after a crash.
  void mark_unsaved() { saved_.reset(); }

  /// The files that it was opened from or last saved to, which no export may replace.
  const std::vector<fs::path>& sources() const { return sources_; }
  /// Where Save writes. Empty if the user must be asked: there is no file yet, or writing the project
  /// to its file would lose something.
  fs::path save_path() const;
  /// A name to offer in Save As.
  fs::path suggested_path() const;
  void save(const fs::path& path);

 private:
  std::vector<fs::path> sources_;
  std::optional<Project> saved_;
  std::deque<Project> history_;  ///< Never empty.
  size_t position_ = 0;          ///< The entry that `project` was at the last checkpoint.
};

}  // namespace vf
