#include "lab/text_history.hpp"

#include <algorithm>
#include <utility>

namespace vf {

void TextHistory::note(const std::string& text, size_t cursor) {
  if (text == text_) return;
  const size_t shorter = std::min(text.size(), text_.size());
  size_t start = std::ranges::mismatch(text, text_).in1 - text.begin();
  size_t same_end =
      std::mismatch(text.rbegin(), text.rend(), text_.rbegin(), text_.rend()).first - text.rbegin();
  if (start + same_end > shorter) {
    // Among equal letters, only the cursor tells which one came or went.
    start = std::clamp(cursor - std::min(cursor, text.size() - shorter), shorter - same_end, start);
    same_end = shorter - start;
  }
  const std::string added = text.substr(start, text.size() - same_end - start);
  const std::string removed = text_.substr(start, text_.size() - same_end - start);
  text_ = text;
  redo_.clear();

  constexpr size_t longest_stroke = 8;  // A slow frame brings several keys at once.
  const std::string changed = added + removed;
  const bool typed = changed.size() <= longest_stroke && changed.find('\n') == std::string::npos;
  if (std::exchange(typing_, typed) && typed) {
    Step& last = undo_.back();
    if (removed.empty() && last.length > 0 && start == last.offset + last.length) {
      last.length += added.size();
      return;
    }
    if (added.empty() && last.length == 0 && start + removed.size() == last.offset) {
      last = {start, 0, removed + last.bytes};
      return;
    }
  }
  undo_.push_back({start, added.size(), removed});
}

std::optional<size_t> TextHistory::take_step(std::vector<Step>& from, std::vector<Step>& to) {
  if (from.empty()) return std::nullopt;
  const Step step = std::move(from.back());
  from.pop_back();
  to.push_back({step.offset, step.bytes.size(), text_.substr(step.offset, step.length)});
  text_.replace(step.offset, step.length, step.bytes);
  typing_ = false;
  return step.offset + step.bytes.size();
}

}  // namespace vf
