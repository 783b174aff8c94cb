#include "ui/kernels/code_pane.hpp"

#include <algorithm>

namespace vf {

Actions CodePane::actions(const std::function<void()>& show) {
  const auto find = [this, show] {
    show();
    search_.open();
  };
  const auto in_code = [this] { return view_.has_keyboard(); };
  const auto searching = [this] { return search_.is_open(); };
  Actions keys{
      {"Find and replace", "Kernel", "Ctrl+H", "Looks for text in the code on show.", find},
      {"Find in the code", "", "Ctrl+F", "While you type in the code, looks for text in it.", find,
       [this] { return view_.has_keyboard() || search_.has_keyboard(); }},
      {"Next match", "", "F3", "Goes to the next match in the code.", [this] { search_.move(1); }, searching},
      {"Previous match", "", "Shift+F3", "Goes to the match before.", [this] { search_.move(-1); },
       searching},
      {"Undo in the code", "", "Ctrl+Z", "While you type in the code, takes back its last change.",
       [this] { view_.undo(); }, in_code},
      {"Redo in the code", "", "Ctrl+Y Ctrl+Shift+Z", "Makes that change again.", [this] { view_.redo(); },
       in_code}};
  for (Action& action : keys) action.while_typing = action.repeats = true;
  return keys;
}

bool CodePane::draw(const std::string& id, std::string& code, bool read_only,
                    std::span<const Diagnostic> marks, float height) {
  const float bottom = ImGui::GetCursorPosY() + height;
  const bool replaced = search_.draw(code, read_only);
  const float left = std::max(bottom - ImGui::GetCursorPosY(), px(40));
  return view_.draw(id, code, read_only, marks, search_.matches(), left) || replaced;
}

}  // namespace vf
