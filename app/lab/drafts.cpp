#include "lab/drafts.hpp"

#include "compute/cache.hpp"
#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

fs::path backup_path(const fs::path& file) { return state_folder() / "drafts" / fingerprint(file.string()); }

std::string text_or_nothing(const fs::path& path) {
  try {
    return read_kernel_file(path).text;
  } catch (const Error&) {
    return {};  // The build says why.
  }
}

std::string with_line_ends(std::string_view text, std::string_view end) {
  std::string result;
  for (const std::string_view line : lines(text)) (result += line) += end;
  if (!text.empty() && text.back() != '\n' && text.back() != '\r') result.resize(result.size() - end.size());
  return result;
}

}  // namespace

// A backup is the path, the saved text and the edited text, with zero bytes between them.
Drafts::Drafts() {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(state_folder() / "drafts", absent)) {
    if (!entry.is_regular_file(absent) || entry.path().filename().string().starts_with('.')) continue;
    const std::string backup = read_file(entry.path());
    const size_t first = backup.find('\0');
    const size_t last = backup.rfind('\0');
    if (first == last) continue;
    const fs::path path = backup.substr(0, first);
    files_[path] = {.text = backup.substr(last + 1),
                    .saved = backup.substr(first + 1, last - first - 1),
                    .recovered = true};
    backed_up_[path] = files_[path].text;
  }
  follow_files();
}

Draft& Drafts::open(const fs::path& path) {
  if (!files_.contains(path)) revert(path);
  return files_[path];
}

void Drafts::follow_files() {
  for (auto& [path, draft] : files_) {
    const std::string now = with_line_ends(text_or_nothing(path), "\n");
    draft.conflicts = now != draft.saved && now != draft.text && draft.is_unsaved();
    if (now != draft.saved && !draft.conflicts) revert(path);
  }
}

void Drafts::revert(const fs::path& path) {
  const std::string text = with_line_ends(text_or_nothing(path), "\n");
  files_[path] = {.text = text, .saved = text};
}

fs::path Drafts::save(const fs::path& path) {
  const Draft draft = open(path);
  // Reading throws for a file that the editor could not show, which is then not replaced.
  const bool has_crlf = fs::exists(path) && read_kernel_file(path).text.find("\r\n") != std::string::npos;
  fs::path written = save_kernel_file(path, has_crlf ? with_line_ends(draft.text, "\r\n") : draft.text);
  if (written != path) revert(path);
  files_[written] = {.text = draft.text, .saved = draft.text};
  back_up();
  return written;
}

void Drafts::back_up() {
  for (const auto& [path, draft] : files_) {
    std::error_code ignored;  // write_file reports a missing folder.
    if (!draft.is_unsaved()) {
      if (backed_up_.erase(path) > 0) fs::remove(backup_path(path), ignored);
    } else if (!backed_up_.contains(path) || backed_up_[path] != draft.text) {
      backed_up_[path] = draft.text;
      fs::create_directories(backup_path(path).parent_path(), ignored);
      write_file(backup_path(path), path.string() + '\0' + draft.saved + '\0' + draft.text);
    }
  }
}

}  // namespace vf
