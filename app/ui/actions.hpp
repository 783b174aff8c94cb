#pragma once

#include <functional>
#include <string>
#include <vector>

namespace vf {

/// Something that the user can do. This one record feeds the menus, the keys, buttons and the list of
/// shortcuts.
struct Action {
  std::string name;  ///< As the menu shows it. No two that are on offer together have the same.
  /// "File", "Edit", "View", "Help" or a menu of the editor's own, such as "Flame". "View/Side" is a
  /// submenu. Empty for an action that has only keys and buttons.
  std::string menu;
  /// Alternatives between spaces, as in "Ctrl+Y Ctrl+Shift+Z". A key is a letter, a digit, a punctuation
  /// mark, F1 to F12, Enter, Escape, Space, Tab, Delete, Backspace, Home, End, PageUp, PageDown, Left, Right,
  /// Up or Down.
  std::string keys;
  std::string help;               ///< A sentence.
  std::function<void()> run;      ///< What it throws is shown to the user.
  std::function<bool()> enabled;  ///< Always, if not given.
  std::function<bool()> checked;  ///< For one that shows a tick.
  bool separator = false;         ///< The menu has a line above it.
  bool repeats = false;           ///< It runs again while its key is held.
  bool while_typing = false;      ///< Its keys work in a text field too, as function keys always do.

  bool is_enabled() const { return !enabled || enabled(); }
};

using Actions = std::vector<Action>;

}  // namespace vf
