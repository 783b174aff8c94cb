#pragma once

#include <span>
#include <string>
#include <string_view>

#include "display/texture.hpp"
#include "ui/theme.hpp"

namespace vf {

/// Gives the last item its tooltip, and a name by which the window's tests find it. The widgets here do so
/// themselves; call it after any other.
void explain(std::string_view name, std::string_view help);
/// Only the name, for what a tooltip would hide or merely repeat: the picture, a menu's title, a file's name.
void name_item(std::string_view name);

/// Names a part of the screen, or states a fact, for the window's tests.
void publish_area(std::string_view name, glm::vec2 min, glm::vec2 max);
void publish_fact(std::string_view name, std::string_view value);

/// Text is shown as it is, with no meaning to % or ##.
void text(std::string_view words, ImU32 color = colors::text);
void wrapped_text(std::string_view words, ImU32 color = colors::text);
float text_width(std::string_view words);
/// Draws one line, cut short with an ellipsis if it is wider than this. Returns whether it is whole.
bool draw_fitted_text(glm::vec2 at, float width, std::string_view words, ImU32 color = colors::text);

/// A heading that folds. Returns whether it is open.
bool section(const std::string& title, bool open_at_first = true);

/// A width of 0 fits the label, and -1 fills the line.
bool button(const std::string& label, std::string_view help, float width = 0);
/// In the accent colour: the one that a dialog suggests.
bool primary_button(const std::string& label, std::string_view help, float width = 0);
bool toggle_button(const std::string& label, std::string_view help, bool on, float width = 0);
/// The width that lets this many buttons fill the line.
float shared_width(int count);

enum class Icon {
  close,
  plus,
  minus,
  up,
  down,
  left,
  right,
  play,
  pause,
  reset,
  eye,
  hidden,
  key,
  folder,
  file,
  left_bar,
  right_bar
};
void draw_icon(Icon icon, glm::vec2 center, ImU32 color);
bool icon_button(const std::string& name, Icon icon, std::string_view help, bool on = false);

/// A selectable line of a list. Its text may be the user's. With no help, the tooltip gives text that is cut.
bool list_row(std::string_view words, bool selected, std::string_view help = {});

/// Fills the line. Returns whether the text changed.
bool search_field(const std::string& name, std::string& query);
/// Whether each word of the query occurs in the text, in any letter case.
bool matches_search(std::string_view words, std::string_view query);

/// Puts a label in the left column, and makes the next item fill the right one, as a parameter's row does.
/// A long label takes two lines there, or else a line of its own.
void row_label(std::string_view label);

/// A modal dialog, open for as long as it is drawn. The size is at 100% scale, and a height of 0 fits what it
/// holds. If this returns true, call end_dialog(), with true in the last frame that it is drawn.
bool begin_dialog(const std::string& title, glm::vec2 size);
void end_dialog(bool close);
/// Moves along the line so that this many buttons of this width end at its right edge.
void align_buttons_right(int count, float width);
enum class DialogKey { enter, escape };
bool dialog_key(DialogKey key);

ImTextureID texture_id(const Texture& texture);

}  // namespace vf
