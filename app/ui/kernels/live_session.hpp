#pragma once

#include "compute/watcher.hpp"
#include "lab/drafts.hpp"
#include "ui/workspace.hpp"

namespace vf {

using BuildRecords = std::vector<std::shared_ptr<const BuildRecord>>;

/// Keeps the window's scene and renderer in step with the kernel files. It draws nothing.
class LiveSession {
 public:
  explicit LiveSession(Workspace& workspace);
  ~LiveSession();
  LiveSession(const LiveSession&) = delete;
  LiveSession& operator=(const LiveSession&) = delete;

  /// At the start of each frame.
  void update();

  /// Reads the files again, after we changed one or when the user asks.
  void rebuild();

  /// Call it when the user has changed a draft.
  void note_edit() { since_edit_.emplace(); }

  BuildJournal& journal() { return *journal_; }
  /// As of this frame.
  const BuildRecords& records() const { return records_; }
  /// What is wrong outside any build, as in a variation's annotations.
  const std::vector<Diagnostic>& problems() const { return problems_; }
  bool is_building() const;

  Drafts drafts;

 private:
  void reload();
  void reload_variations(FlameScene& flames);
  void watch_files();
  void follow_annotations(LabScene& lab);

  Workspace& workspace_;
  std::shared_ptr<BuildJournal> journal_;
  SourceWatcher watcher_;
  BuildRecords records_;
  std::vector<Diagnostic> problems_;
  std::set<fs::path> watched_;
  std::shared_ptr<const VariationCatalogue> variations_;  ///< The newest, which undo must not take back.
  std::shared_ptr<const LabProgram> annotations_;         ///< Likewise.
  std::shared_ptr<const ExpandedSource> annotated_;       ///< What they were read from.
  std::optional<Stopwatch> since_edit_;
  size_t drafts_watched_ = 0;
  int scenes_opened_ = 0;
};

}  // namespace vf
