#pragma once

#include "ui/actions.hpp"
#include "ui/kernels/find_bar.hpp"

namespace vf {

/// The code with its search above it, and the keys of both.
class CodePane {
 public:
  CodePane() = default;
  CodePane(const CodePane&) = delete;
  CodePane& operator=(const CodePane&) = delete;

  /// The function brings the pane into sight.
  Actions actions(const std::function<void()>& show);

  /// As CodeView::draw. The height is that of both.
  bool draw(const std::string& id, std::string& code, bool read_only, std::span<const Diagnostic> marks,
            float height);

  void go_to(int line, int column) { view_.go_to(line, column); }

 private:
  CodeView view_;
  FindBar search_{view_};
};

}  // namespace vf
