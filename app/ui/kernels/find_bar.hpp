#pragma once

#include "lab/text_search.hpp"
#include "ui/kernels/code_view.hpp"

namespace vf {

/// Finds and replaces in the text of a CodeView.
class FindBar {
 public:
  explicit FindBar(CodeView& view) : view_(view) {}

  /// Takes the keyboard, and looks for what is selected.
  void open();
  bool is_open() const { return open_; }
  bool has_keyboard() const;

  /// To the next match with 1, and to the one before with -1. With 0 it scrolls to the current one. It goes
  /// round at the ends.
  void move(int matches);

  /// Above the view. Returns whether it changed the code.
  bool draw(std::string& code, bool read_only);
  const Highlights& matches() const { return matches_; }

 private:
  void look(const std::string& code);
  void draw_search(const std::string& code);
  bool draw_replacement(std::string& code);
  bool field(const std::string& name, const char* help, std::string& words);
  void close();

  CodeView& view_;
  Search search_;
  std::string replacement_;
  Highlights matches_;
  size_t anchor_ = 0;  ///< The current match is the first from here on.
  bool open_ = false;
  std::string focus_;  ///< The name of a field that is to take the keyboard.
  int typing_frame_ = -2;
};

}  // namespace vf
