#pragma once

#include <optional>

#include "display/gl_window.hpp"
#include "ui/actions.hpp"

namespace vf {

struct KeyStroke {
  std::string key;  ///< In lower case.
  bool control = false;
  bool alt = false;
  bool shift = false;
  bool operator==(const KeyStroke&) const = default;
};

/// One of the alternatives in Action::keys.
KeyStroke parse_stroke(std::string_view keys);

/// Letters follow the keyboard's layout. A punctuation mark comes from the character that was typed, so
/// that "+" works whichever keys make it.
std::optional<KeyStroke> stroke_of(const InputEvent& event);

/// The first enabled action that has these keys, or null.
const Action* find_action(const Actions& actions, const KeyStroke& stroke, bool typing);

/// The first alternative, for menus.
std::string first_keys(const Action& action);

std::string help_with_keys(const Action& action);

}  // namespace vf
