#pragma once

#include <optional>
#include <span>

#include "compute/diagnostics.hpp"
#include "ui/theme.hpp"

namespace vf {

ImU32 severity_color(Severity severity);

/// A text field for OpenCL C, with line numbers, colours and marks.
class CodeView {
 public:
  /// Each id scrolls by itself. The generation rises when the text is replaced from outside. The marks are
  /// those of this text. Returns whether the user changed it.
  bool draw(const std::string& id, int generation, std::string& code, bool read_only,
            std::span<const Diagnostic> marks, float height);

  /// Scrolls there and puts the cursor there. Both count from 1.
  void go_to(int line, int column);

 private:
  struct Layout {
    glm::vec2 origin{0};  ///< Of the first character, on the screen.
    float gutter = 0;
    int first_line = 0;  ///< Those in sight, from 0.
    int end_line = 0;
  };

  void analyse(const std::string& code);
  bool edit(std::string& code, bool read_only, glm::vec2 size);
  int line_of(size_t offset) const;
  glm::vec2 position_of(size_t offset) const;
  void draw_code(const Layout& layout) const;
  void draw_marks(const Layout& layout, std::span<const Diagnostic> marks) const;
  void draw_numbers(const Layout& layout, std::span<const Diagnostic> marks) const;
  void scroll_to(size_t offset, float gutter, float margin) const;

  std::string analysed_;
  std::vector<size_t> line_starts_{0};  ///< With one more after the last line.
  std::vector<ImU32> colors_;           ///< Of each byte.
  size_t longest_line_ = 0;

  size_t cursor_ = 0;
  bool active_ = false;
  std::string indent_;  ///< To be typed for the user in the next frame.
  std::optional<glm::ivec2> wanted_;
  std::optional<size_t> new_cursor_;
};

}  // namespace vf
