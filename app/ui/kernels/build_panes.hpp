#pragma once

#include "compute/library.hpp"
#include "ui/kernels/live_session.hpp"

// What lies below the code in the Kernels panel.

namespace vf {

/// Shows the place of a diagnostic, with the program whose text holds it if it is in no file.
using ShowPlace = std::function<void(const Diagnostic& line, const std::string& program)>;

void draw_build_log(LiveSession& session, const ShowPlace& show);

void draw_kernel_times(const BuildJournal& journal);

/// The defines and options of the user's kernel, or else of the built-in programs.
class OptionsPane {
 public:
  void draw(Workspace& workspace, LiveSession& session);

 private:
  std::string defines_;  ///< As typed so far.
  std::string options_;
  bool typing_ = false;
  bool refused_ = false;  ///< The text stays, to be corrected.
};

/// Builds a folder of kernels in the background, and lists them.
class LibraryPane {
 public:
  void draw(Workspace& workspace, const ShowPlace& show);

 private:
  void load(Workspace& workspace, const fs::path& folder);

  fs::path folder_;
  std::vector<LibraryEntry> entries_;
  int job_ = 0;
};

}  // namespace vf
