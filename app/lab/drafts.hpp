#pragma once

#include <map>

#include "core/files.hpp"

namespace vf {

/// A kernel file as it is being edited. Its lines end in LF, whatever the file's do.
struct Draft {
  std::string text;
  std::string saved;       ///< The file's text when the edits began.
  bool conflicts = false;  ///< The file has changed since, and so has the text.
  bool recovered = false;  ///< From an earlier run, and not touched in this one.

  bool is_unsaved() const { return text != saved; }
};

/// The files open in the editor. Unsaved text is also kept in the user's state folder, and comes back from
/// there after a crash, until it is saved or reverted.
class Drafts {
 public:
  /// Takes up what earlier runs left.
  Drafts();

  const std::map<fs::path, Draft>& files() const { return files_; }
  /// A file that cannot be read has no text.
  Draft& open(const fs::path& path);

  /// Reads the files again. Unsaved text stays.
  void follow_files();
  void revert(const fs::path& path);
  /// Returns where it went: the text of a shipped file goes into the user's copy.
  fs::path save(const fs::path& path);

  /// Brings the state folder up to date.
  void back_up();

 private:
  std::map<fs::path, Draft> files_;
  std::map<fs::path, std::string> backed_up_;
};

}  // namespace vf
