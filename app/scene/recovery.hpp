#pragma once

#include <future>

#include "scene/document.hpp"

namespace vf {

/// Keeps a copy of unsaved work in the user's state folder. The copy goes with this object, unless an
/// exception is ending the program, and so is found only after a crash.
class Recovery {
 public:
  Recovery();
  ~Recovery();
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;

  /// Call it after each checkpoint. It writes in the background, and only what has changed. Throws an
  /// Error if an earlier write failed.
  void keep(const Document& document);
  /// Returns when the copy is up to date.
  void wait() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
  std::future<void> writing_;
};

/// Writes such a copy now, for a program that is about to be replaced, and returns its path.
fs::path set_work_aside(const Project& project);

/// The copies left by programs that no longer run, newest first.
std::vector<fs::path> abandoned_work();

/// Opens such a copy as an unsaved document. The copy stays until it is discarded.
Document recover_work(const fs::path& copy, const ProgressFn& progress = ignore_progress);
void discard_work(const fs::path& copy);

}  // namespace vf
