#include "ui/shortcuts.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/text.hpp"

namespace vf {
namespace {

constexpr auto named_keys = std::to_array<std::pair<int, std::string_view>>({
    {GLFW_KEY_ENTER, "enter"},
    {GLFW_KEY_KP_ENTER, "enter"},
    {GLFW_KEY_ESCAPE, "escape"},
    {GLFW_KEY_SPACE, "space"},
    {GLFW_KEY_TAB, "tab"},
    {GLFW_KEY_DELETE, "delete"},
    {GLFW_KEY_BACKSPACE, "backspace"},
    {GLFW_KEY_HOME, "home"},
    {GLFW_KEY_END, "end"},
    {GLFW_KEY_PAGE_UP, "pageup"},
    {GLFW_KEY_PAGE_DOWN, "pagedown"},
    {GLFW_KEY_LEFT, "left"},
    {GLFW_KEY_RIGHT, "right"},
    {GLFW_KEY_UP, "up"},
    {GLFW_KEY_DOWN, "down"},
});

bool is_mark(int code) { return code >= 0 && code < 128 && std::ispunct(code) != 0; }

std::string name_of_key(int key, int scancode) {
  for (const auto& [code, name] : named_keys) {
    if (code == key) return std::string(name);
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("f{}", key - GLFW_KEY_F1 + 1);
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return {static_cast<char>(key)};
  const char* printed = glfwGetKeyName(key, scancode);
  if (printed && std::string_view(printed).size() == 1) return lowercase(printed);
  // On a layout that is not Latin, the key's place stands for its letter.
  return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? lowercase(std::string{static_cast<char>(key)}) : "";
}

}  // namespace

KeyStroke parse_stroke(std::string_view keys) {
  KeyStroke stroke{lowercase(keys)};
  const auto take = [&](std::string_view modifier) {
    const size_t at = stroke.key.find(modifier);
    if (at != std::string::npos) stroke.key.erase(at, modifier.size());
    return at != std::string::npos;
  };
  stroke.control = take("ctrl+");
  stroke.alt = take("alt+");
  stroke.shift = take("shift+");
  return stroke;
}

std::optional<KeyStroke> stroke_of(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::character && is_mark(event.code)) {
    return KeyStroke{{static_cast<char>(event.code)}};
  }
  if (event.kind != InputEvent::Kind::key || event.action == GLFW_RELEASE) return std::nullopt;
  KeyStroke stroke{name_of_key(event.code, event.scancode), (event.modifiers & GLFW_MOD_CONTROL) != 0,
                   (event.modifiers & GLFW_MOD_ALT) != 0, (event.modifiers & GLFW_MOD_SHIFT) != 0};
  if (stroke.key.empty() || (is_mark(stroke.key[0]) && !stroke.control && !stroke.alt)) return std::nullopt;
  return stroke;
}

const Action* find_action(const Actions& actions, const KeyStroke& stroke, bool typing) {
  const bool is_function_key = stroke.key.size() > 1 && stroke.key[0] == 'f';
  for (const Action& action : actions) {
    if (typing && !action.while_typing && !is_function_key) continue;
    for (const std::string_view keys : split(action.keys)) {
      if (parse_stroke(keys) == stroke && action.is_enabled()) return &action;
    }
  }
  return nullptr;
}

std::string first_keys(const Action& action) { return action.keys.substr(0, action.keys.find(' ')); }

std::string help_with_keys(const Action& action) {
  return action.keys.empty() ? action.help : fmt::format("{}  ({})", action.help, first_keys(action));
}

}  // namespace vf
