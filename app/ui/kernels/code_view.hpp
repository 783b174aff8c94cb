#pragma once

#include <map>
#include <optional>
#include <span>

#include "compute/diagnostics.hpp"
#include "lab/text_history.hpp"
#include "ui/theme.hpp"

namespace vf {

ImU32 severity_color(Severity severity);

/// Parts of a text to light up.
struct Highlights {
  std::vector<size_t> starts;  ///< In order.
  size_t length = 0;
  size_t current = 0;  ///< The index of the brightest.
};

/// A text field for OpenCL C, with line numbers, colours, marks and undo.
class CodeView {
 public:
  /// Each id has its own scrolling and undo. The marks are those of this text. Returns whether the user
  /// changed it.
  bool draw(const std::string& id, std::string& code, bool read_only, std::span<const Diagnostic> marks,
            const Highlights& highlights, float height);

  /// Scrolls there and puts the cursor there. Both count from 1.
  void go_to(int line, int column);
  /// Selects these bytes and takes the keyboard.
  void select(size_t start, size_t end) { new_selection_ = {start, end}; }
  /// Scrolls there, and leaves the keyboard where it is.
  void reveal(size_t offset) { revealed_ = offset; }

  /// These take effect at the next draw().
  void undo() { --history_steps_; }
  void redo() { ++history_steps_; }

  bool has_keyboard() const;
  size_t selection_start() const { return selection_.start; }
  std::string selected_text() const;

 private:
  struct Selection {
    size_t start = 0;
    size_t end = 0;
  };

  struct Layout {
    glm::vec2 origin{0};  ///< Of the first character, on the screen.
    float gutter = 0;
    int first_line = 0;  ///< Those in sight, from 0.
    int end_line = 0;
  };

  void analyse(const std::string& code);
  bool follow_history(const std::string& id, std::string& code);
  void follow_requests(const Layout& layout, float margin);
  void follow_field(ImGuiInputTextCallbackData& field);
  bool edit(std::string& code, bool read_only, glm::vec2 size);
  size_t offset_at(int line, int column) const;
  int line_of(size_t offset) const;
  glm::vec2 position_of(size_t offset) const;
  void draw_code(const Layout& layout) const;
  void draw_marks(const Layout& layout, std::span<const Diagnostic> marks) const;
  void draw_highlights(const Layout& layout, const Highlights& highlights) const;
  void draw_numbers(const Layout& layout, std::span<const Diagnostic> marks) const;
  void scroll_to(size_t offset, float gutter, float margin) const;

  std::string analysed_;
  std::vector<size_t> line_starts_{0};  ///< With one more after the last line.
  std::vector<ImU32> colors_;           ///< Of each byte.
  size_t longest_line_ = 0;

  size_t cursor_ = 0;
  Selection selection_;
  bool active_ = false;
  glm::vec2 scroll_{0};   ///< As the user left it.
  int focus_frames_ = 0;  ///< Left for the field to take the keyboard.
  int drawn_frame_ = 0;
  bool replaced_ = false;             ///< In this frame, and not through the field.
  std::string indent_;                ///< To be typed for the user in the next frame.
  std::optional<glm::ivec2> wanted_;  ///< A column and a line.
  std::optional<size_t> revealed_;
  std::optional<Selection> new_selection_;
  std::map<std::string, TextHistory> histories_;
  int history_steps_ = 0;
};

}  // namespace vf
