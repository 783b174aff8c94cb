#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/files.hpp"
#include "ui/messages.hpp"

namespace vf {

struct FileFilter {
  std::string name;                   ///< As in "Volumes".
  std::vector<std::string> suffixes;  ///< Lower case, as in ".nii.gz".

  /// With no suffixes, it accepts any file.
  bool accepts(const fs::path& path) const;
};

/// A dialog that chooses files. What a callback throws is shown as an error.
class FileBrowser {
 public:
  using Chosen = std::function<void(const fs::path&)>;

  FileBrowser();
  ~FileBrowser();
  FileBrowser(const FileBrowser&) = delete;
  FileBrowser& operator=(const FileBrowser&) = delete;

  void open(std::string title, std::vector<FileFilter> filters, Chosen chosen);
  void open_folder(std::string title, Chosen chosen);
  /// Asks before it names a file that exists. A name with no suffix of any filter gets the chosen
  /// filter's first.
  void save(std::string title, std::vector<FileFilter> filters, const fs::path& suggestion, Chosen chosen);

  fs::path folder;  ///< Where it last was, and opens next.

  /// For the window.
  void draw(Messages& messages);
  bool is_open() const { return dialog_ != nullptr; }

 private:
  class Dialog;
  std::unique_ptr<Dialog> dialog_;
};

}  // namespace vf
