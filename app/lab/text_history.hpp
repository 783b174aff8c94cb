#pragma once

#include <optional>
#include <string>
#include <vector>

namespace vf {

/// Undo and redo for a text, whatever changes it: typing, replacing, reverting or another editor.
class TextHistory {
 public:
  explicit TextHistory(std::string text) : text_(std::move(text)) {}

  /// Makes a step of any difference from text(). Typing or deleting within a line adds to the last step.
  void note(const std::string& text, size_t cursor);
  const std::string& text() const { return text_; }

  /// These return where the change ends, for the cursor; nothing if there is no step to take.
  std::optional<size_t> undo() { return take_step(undo_, redo_); }
  std::optional<size_t> redo() { return take_step(redo_, undo_); }

 private:
  /// Puts these bytes in place of that many at the offset.
  struct Step {
    size_t offset = 0;
    size_t length = 0;
    std::string bytes;
  };

  std::optional<size_t> take_step(std::vector<Step>& from, std::vector<Step>& to);

  std::string text_;
  std::vector<Step> undo_;
  std::vector<Step> redo_;
  bool typing_ = false;  ///< The last step may still grow.
};

}  // namespace vf
